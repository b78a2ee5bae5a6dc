"""Support vector machines in NumPy, and the code behind the course that teaches them.

Read in this order: kernels, models, solver, multiclass. The names are listed in __init__.pyi. Each
loads on first use, so the `svmcourse` command starts without waiting for NumPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
