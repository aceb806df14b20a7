"""The landscape words that every map reader knows. An underscore joins a phrase."""

NOUNS = {
    "arctic": """arctic antarctic tundra glacier snow snowfield ice icefield icecap iceberg floe
        permafrost frozen_waste frozen_wasteland polar_desert cold_desert icesheet""",
    "coastal": """coast coastline beach shore shoreline seashore seaside seacoast strand island isle
        islet archipelago atoll cove peninsula cape headland estuary lakeshore lakeside littoral
        sea_coast sea_shore sea_cliff ocean_coast lake_shore sand_beach tidal_flat sandbar""",
    "desert": """desert dune sand waste wasteland erg saltflat salt_flat salt_pan playa cactus cacti
        hamada dune_sea sand_sea dustbowl""",
    "forest": """forest wood woodland jungle rainforest grove copse thicket taiga tree fir pine oak
        spruce birch conifer timberland weald wildwood backwoods pinewood greenwood redwood""",
    "grassland": """grass grassland plain prairie steppe savanna savannah meadow meadowland pasture
        pastureland field farm farmland cropland countryside clear clearing heath heathland moor
        moorland scrub scrubland shrub shrubland bush bushland brush brushland chaparral veldt veld
        pampa lowland flatland grazing_land rangeland orchard vineyard floodplain sea_of_grass""",
    "hills": """hill hillside hillock foothill highland upland down downland knoll tor badland
        plateau mesa butte bluff escarpment broken_land karst""",
    "mountains": """mountain mountainside mount mt mtn peak volcano alp summit crag massif sierra
        caldera cordillera""",
    "swamp": """swamp swampland marsh marshland bog bogland fen fenland mire quagmire morass wetland
        bayou mangrove slough everglade muskeg mud mudflat peatland saltmarsh""",
    "underdark": "underdark underground underworld",
    "ocean": "ocean sea water lake loch gulf bay strait reef shoal lagoon fjord kelp_forest kelp",
    "sky": "sky",
}

# These give a terrain only when no noun does, so that a rocky desert is a desert.
DESCRIBERS = {
    "arctic": "snowy icy frozen glacial polar snowcapped frosty",
    "coastal": "coastal tidal",
    "desert": "sandy arid barren parched oasis dead_land deadland",
    "forest": "forested wooded deciduous evergreen coniferous boreal sylvan",
    "grassland": "grassy open flat cultivated grazing rural valley vale dale glen glade",
    "hills": "hilly rocky rock rugged rough rolling cliff canyon gorge ravine ridge stony",
    "mountains": "mountainous alpine volcanic lava",
    "swamp": "swampy marshy boggy delta",
    "underdark": "subterranean",
    "ocean": "oceanic marine shallow_water",
}

SETTLEMENTS = {
    "urban": """urban city town township village hamlet thorp thorpe settlement metropolis capital
        borough castle keep fort fortress citadel stronghold palace port harbour harbor outpost""",
}

WAYS = {
    "road": "road highway highroad roadway causeway turnpike",
    "trail": "trail track path footpath",
    "river": "river stream creek brook canal",
    "tradewind": "tradewind trade_wind",
}
