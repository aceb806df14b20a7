"""The landscape words that every map reader knows. An underscore joins a phrase."""

NOUNS = {
    "arctic": """arctic antarctic tundra glacier snow snowfield ice icefield icecap iceberg floe
        permafrost frozen_waste frozen_wasteland polar_desert cold_desert icesheet
        desert_cold desert_polar desert_frozen frozen_desert snowdrift snowscape""",
    "coastal": """coast coastline beach shore shoreline seashore seaside seacoast strand island isle
        islet archipelago atoll cove peninsula cape headland estuary lakeshore lakeside littoral
        sea_coast sea_shore sea_cliff ocean_coast lake_shore sand_beach tidal_flat sandbar
        riviera shingle skerry isthmus foreshore promontory waterfront""",
    "desert": """desert dune sand waste wasteland erg saltflat salt_flat salt_pan playa cactus cacti
        hamada dune_sea sand_sea dustbowl wadi sandflat alkali_flat ashland""",
    "forest": """forest wood woodland jungle rainforest grove copse thicket taiga tree fir pine oak
        spruce birch conifer timberland weald wildwood backwoods pinewood greenwood redwood
        coppice spinney holt cedar beech elm maple willow aspen larch bamboo timber woodlot""",
    "grassland": """grass grassland plain prairie steppe savanna savannah meadow meadowland pasture
        pastureland field farm farmland cropland countryside clear clearing heath heathland moor
        moorland scrub scrubland shrub shrubland bush bushland brush brushland chaparral veldt veld
        pampa lowland flatland grazing_land rangeland orchard vineyard floodplain sea_of_grass
        lea machair paddy paddock parkland tillage sagebrush outback llano maquis garrigue""",
    "hills": """hill hillside hillock foothill highland upland down downland knoll tor badland
        plateau mesa butte bluff escarpment broken_land karst wold brae hillcountry tableland
        drumlin esker moraine hummock scarp hilltop high_ground""",
    "mountains": """mountain mountainside mount mt mtn peak volcano alp summit crag massif sierra
        caldera cordillera mountaintop pinnacle""",
    "swamp": """swamp swampland marsh marshland bog bogland fen fenland mire quagmire morass wetland
        bayou mangrove slough everglade muskeg mud mudflat peatland saltmarsh carr reedbed
        peat quicksand billabong pocosin swale""",
    "underdark": "underdark underground underworld",
    "ocean": """ocean sea water lake loch gulf bay strait reef shoal lagoon fjord kelp_forest kelp
        tarn lough inlet firth""",
    "sky": "sky",
}

# These give a terrain only when no noun does, so that a rocky desert is a desert.
DESCRIBERS = {
    "arctic": "snowy icy frozen glacial polar snowcapped frosty",
    "coastal": "coastal tidal",
    "desert": "sandy arid barren parched oasis dead_land deadland",
    "forest": "forested wooded deciduous evergreen coniferous boreal sylvan",
    "grassland": "grassy open flat cultivated grazing rural valley vale dale glen glade",
    "hills": """hilly rocky rock rugged rough rolling cliff canyon gorge ravine ridge stony
        scree boulder craggy gully chasm slope fell""",
    "mountains": "mountainous alpine volcanic lava",
    "swamp": "swampy marshy boggy delta reed flooded waterlogged",
    "underdark": "subterranean cavernous",
    "ocean": "oceanic marine shallow_water shallow",
}

# An unknown word that ends in one of these, as Thornwood does, is that landscape.
ENDINGS = """wood woodland forest grove weald marsh swamp fen mire bog moor heath meadow field
    plain hill wold peak mountain shore coast desert waste"""

# A hex with several sites is known by the first of them here.
RUINS = "ruin ruined"
SETTLEMENTS = """metropolis city town township borough village hamlet thorp thorpe citadel fortress
    stronghold castle palace keep fort port harbour harbor outpost capital settlement"""
LANDMARKS = """cathedral monastery abbey temple church chapel shrine lighthouse tower watchtower
    manor inn tavern mill mine mining quarry camp bridge ford ferry gate pyramid monument monolith
    obelisk statue henge standing_stone graveyard cemetery battlefield battle shipwreck oasis
    waterfall geyser cave cavern dungeon tomb lair house hut cottage"""
SAME_SITE = {"ruined": "ruin", "mining": "mine"}

WAYS = {
    "road": "road highway highroad roadway causeway turnpike",
    "trail": "trail track path footpath",
    "river": "river stream creek brook canal",
    "tradewind": "tradewind trade_wind",
}
