"""Results kept between scans. Whatever is in doubt is checked again, so the cache never changes a result."""
