"""Who travels, and what they carry."""
