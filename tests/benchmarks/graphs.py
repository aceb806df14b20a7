"""Route planning on the graph libraries."""

import networkx
import rustworkx

DIRECTIONS = ((-1, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1))


def edges(lands, roads, survival):
    """Each step of an even-q map in expected days. `lands` has the DC by axial coordinate."""
    cost = {
        dc: 0.5 if 10 + survival >= dc else 0.5 / ((21 + survival - dc) / 20)
        for dc in set(lands.values())
    }
    return [
        (here, there, 0.25 if (here, there) in roads else cost[lands[there]])
        for here in lands
        for dq, dr in DIRECTIONS
        if (there := (here[0] + dq, here[1] + dr)) in lands
    ]


def least_days(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) * 0.125


def networkx_graph(lands, roads, survival):
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(edges(lands, roads, survival))
    return graph


def mainland(graph):
    return max(networkx.strongly_connected_components(graph), key=len)


def networkx_path(graph, start, goal):
    return networkx.astar_path(graph, start, goal, least_days)


def rustworkx_path(lands, roads, survival, start, goal):
    graph = rustworkx.PyDiGraph()
    index = dict(zip(lands, graph.add_nodes_from(list(lands)), strict=True))
    graph.add_edges_from([(index[a], index[b], w) for a, b, w in edges(lands, roads, survival)])
    return rustworkx.dijkstra_shortest_paths(graph, index[start], index[goal], weight_fn=float)
