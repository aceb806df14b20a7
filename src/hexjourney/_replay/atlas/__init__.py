"""The atlas: what players know of the world, how they learn it and how two atlases merge."""
