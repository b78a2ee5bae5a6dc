"""A package, so that these tests can share a browser that ends before any others start."""
