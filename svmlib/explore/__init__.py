"""Explorers: pictures that answer the mouse. Each function here returns one, ready to show.

An explorer's arguments are the starting positions of its controls.
"""

import lazy_loader

# A module is imported when one of its explorers is first used, so a lesson loads only its own.
MODULES = {
    "lessons.lesson0_start": ("taster",),
    "lessons.lesson1_margin": ("your_line", "rescaling", "widest_street", "stretch"),
    "lessons.lesson1_geometry": ("projection", "plane"),
    "lessons.lesson2_soft_margin": ("stray_point", "losses", "soft_margin", "choose_c", "descent"),
    "lessons.lesson3_dual": ("saddle", "alphas", "pair", "smo"),
    "lessons.lesson4_kernel_trick": ("lift", "ring_lift", "landmarks", "kernels"),
    "lessons.lesson5_rbf_gamma": ("bump", "sum_of_bumps", "rbf_gamma", "c_gamma_grid"),
    "lessons.lesson6_multiclass": ("strategies",),
    "lessons.lesson6_digits": ("digit_votes",),
    "lessons.lesson7_regression": ("tube_loss", "straight_tube", "tube"),
    "lessons.lesson8_in_practice.units": ("scaling",),
    "lessons.lesson8_in_practice.rare_class": ("threshold",),
    "lessons.lesson8_in_practice.text": ("words",),
    "own_data": ("playground",),
    "assignments.ps1": ("your_street",),
    "challenges.ps1": ("your_four_supports",),
    "assignments.ps2": ("your_training",),
    "challenges.ps2": ("your_misleading_students", "your_pegasos"),
    "assignments.ps3": ("your_solver",),
    "challenges.ps3": ("your_pairs", "your_gap"),
    "assignments.ps4": ("your_kernel",),
    "challenges.ps4": ("your_counterexample", "your_words"),
    "assignments.ps5": ("your_rbf",),
    "challenges.ps5": ("your_features",),
    "assignments.ps6": ("your_votes",),
    "challenges.ps6": ("your_classes",),
    "assignments.ps7": ("your_tube",),
    "challenges.ps7": ("your_outliers", "your_quantile"),
    "assignments.ps8": ("your_pipeline",),
    "challenges.ps8": ("your_sigmoid", "your_one_class"),
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=MODULES)
