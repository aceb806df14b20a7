"""A scene as a picture. Nothing here knows the audience, or more than the scene holds."""
