"""The examples, hints and mistakes of ps1_margin. docs/exercises.md has the format."""

# The notebook's imports and answers are defined when this runs.
# ruff: noqa: F821, B905

from svmlib.checks.authoring import defaults, exercise, mistake, worked
from svmlib.checks.values import show

defaults(lesson="01_margin")

NO_B = (
    "b is left out",
    "Without b the line would have to pass through the origin. Add it to the dot product.",
)
B_SUBTRACTED = (
    "b is subtracted",
    "The score is w·x + b. When b is negative, it brings its own minus sign.",
)
B_PER_FEATURE = (
    "b is added for each feature",
    "Add up the products first. Then add b, once.",
)
TWO_FEATURES = (
    "Only two features are used",
    "A point can have any number of features. Loop over all of them.",
)
PRODUCT_OF_SUMS = (
    "Every weight meets every feature",
    "A dot product pairs them off: the first weight with the first feature, and so on. One loop "
    "is enough.",
)
LAST_FEATURE = (
    "Only the last feature is counted",
    "Each round of your loop replaces the total. Add to it instead.",
)
LABEL_MISSES_B = (
    "y multiplies only part of the score",
    "The score includes b. Work out the whole score first, then multiply it by y.",
)
NORM_SQUARED = (
    "Divided by ‖w‖²",
    "The sum of the squares is the squared length of w. Take its square root.",
)
NORM_AS_SUM = (
    "The length is taken as a plain sum",
    "A length comes from Pythagoras: square the entries, add them up, and take the root.",
)
NORM_OF_TWO = (
    "The length of w uses only two entries",
    "w has one entry for each feature, however many there are. They all count in its length.",
)
NORM_OF_LAST = (
    "The length of w uses only its last entry",
    "Each round of your loop replaces the sum of the squares. Add to it instead.",
)
SUM_SQUARED = (
    "The entries are added before they are squared",
    "Square each entry of w first. Then add the squares up, and take the root.",
)


exercise(
    "decision",
    section="The score",
    returns="one number",
    examples=[
        "w=[1, 2], b=-3, x=[2, 1]",
        "w=[0.5, -1], b=2, x=[3, 4.5]",
        "w=[1, -2, 0.5], b=1, x=[2, 1, 7]",
        "w=[-1.5], b=1/3, x=[3]",
        "w=[2, 2, 0, -1/7, 0.03], b=0.4, x=[-3, -3, 8, 100/3, 2/7]",
    ],
    hints=[
        "The first weight belongs to the first feature, the second weight to the second, and so "
        "on. b belongs to no feature.",
        "Start a total at 0. Walk through w and x side by side, and add each product to the "
        "total. After the loop, add b and return the result.",
    ],
)


@worked
def _(w, b, x):
    products = [wi * xi for wi, xi in zip(w, x)]
    yield f"Each weight times its feature: {show(products)}."
    yield f"These add up to {show(sum(products))}."
    yield f"Adding b = {show(b)} gives {show(decision(w, b, x))}."


@mistake("no-b", *NO_B)
def _(w, b, x):
    return decision(w, 0, x)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, x):
    return decision(w, -b, x)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, x):
    return decision(w, b * len(w), x)


@mistake("two-features", *TWO_FEATURES)
def _(w, b, x):
    return w[0] * x[0] + w[1] * x[1] + b


@mistake("product-of-sums", *PRODUCT_OF_SUMS)
def _(w, b, x):
    return sum(w) * sum(x) + b


@mistake("last-product-only", *LAST_FEATURE)
def _(w, b, x):
    return w[-1] * x[-1] + b


@mistake(
    "added-not-multiplied",
    "Weights and features are added",
    "Each weight multiplies its feature. It is the products that are added up.",
)
def _(w, b, x):
    return sum(w) + sum(x) + b


@mistake(
    "absolute",
    "The score has lost its sign",
    "A score can be negative. Its sign says which side of the line the point is on.",
)
def _(w, b, x):
    return abs(decision(w, b, x))


exercise(
    "predict",
    section="The score",
    returns="the number 1 or -1",
    examples=[
        "w=[1, 2], b=-3, x=[4, 1.5]",
        "w=[1, 2], b=-3, x=[0.5, 0.25]",
        "w=[1, 2], b=-3, x=[1.25, 1]",
        "w=[1, 2], b=-3, x=[1, 1]",
        "w=[1, 2], b=-3, x=[0.5, 1]",
        "w=[-1, 0.5, 2], b=1, x=[4, 1, 0.25]",
        "w=[2, -1], b=-1e-13, x=[3, 6]",
        "w=[2, -1], b=1e-13, x=[3, 6]",
        "w=[-0.5], b=2, x=[3]",
        "w=[1, 0.5, -1, 3], b=-2, x=[0.5, -3, 1, 1.5]",
        "w=[-1, 2], b=5, x=[9, 0.5]",
        "w=[3, -1], b=-2, x=[2.5, 1]",
        "w=[2, 1], b=-4, x=[1, -0.5]",
        "w=[1], b=3, x=[-4.5]",
        "w=[2], b=-3, x=[-0.5]",
        "w=[1, -1], b=3, x=[0.5, 2]",
    ],
    hints=[
        "Only the sign of the score matters. How large the score is makes no difference.",
        "Get the score from your decision. Then choose between two results, and make sure that a "
        "score of exactly 0 goes with the positive scores.",
    ],
)


@worked
def _(w, b, x):
    score = decision(w, b, x)
    yield f"The score is {show(score)}."
    yield "That is 0 or more, so the label is 1." if score >= 0 else "That is below 0: label -1."


@mistake(
    "zero-for-minus",
    "Labels given as 0 and 1",
    "The two labels are −1 and +1. True and False count as 1 and 0, so they will not do either.",
)
def _(w, b, x):
    return 1 if decision(w, b, x) >= 0 else 0


@mistake(
    "zero-score",
    "A score of exactly 0",
    "This point lies on the line. In this course a score of 0 predicts +1.",
    credit=0.5,
)
def _(w, b, x):
    return 1 if decision(w, b, x) > 0 else -1


@mistake(
    "sign-function",
    "The sign of 0 is 0",
    "This point lies on the line, and 0 is not a label. A score of 0 predicts +1.",
    credit=0.5,
)
def _(w, b, x):
    return np.sign(decision(w, b, x))


@mistake(
    "near-zero",
    "A score near 0 is taken for 0",
    "This point is very near the line, but not on it. Compare its score with 0 as it is, with no "
    "rounding or allowance.",
    credit=0.5,
)
def _(w, b, x):
    return 1 if round(decision(w, b, x), 2) >= 0 else -1


@mistake(
    "threshold-one",
    "The score is compared with 1",
    "The sign alone decides. A point inside the street gets a prediction like any other.",
)
def _(w, b, x):
    return 1 if decision(w, b, x) >= 1 else -1


@mistake(
    "sides-swapped",
    "The sides are swapped",
    "A positive score means the side that w points to, and that side is +1.",
)
def _(w, b, x):
    return 1 if decision(w, b, x) < 0 else -1


@mistake("sides-swapped")
def _(w, b, x):
    return 1 if decision(w, b, x) <= 0 else -1


@mistake("returns-score", "The score is returned", "Turn the score into a label, by its sign.")
def _(w, b, x):
    return decision(w, b, x)


@mistake("no-b", *NO_B)
def _(w, b, x):
    return predict(w, 0, x)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, x):
    return predict(w, -b, x)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, x):
    return predict(w, b * len(w), x)


@mistake("two-features", *TWO_FEATURES)
def _(w, b, x):
    return predict([w[0], w[1]], b, x[:2])


@mistake("product-of-sums", *PRODUCT_OF_SUMS)
def _(w, b, x):
    return predict([sum(w)], b, [sum(x)])


@mistake("last-product-only", *LAST_FEATURE)
def _(w, b, x):
    return predict(w[-1:], b, x[-1:])


exercise(
    "distance",
    section="Distance",
    returns="one number",
    examples=[
        "w=[3, 4], b=-12, x=[1, 1]",
        "w=[3, 4], b=-12, x=[4, 2.5]",
        "w=[1, -2, 2], b=1, x=[1, 3, 0]",
        "w=[-0.5], b=1, x=[5]",
        "w=[2, -1], b=-1, x=[3, 5]",
        "w=[0.0002, 0, -1/7000, 0.0002], b=7/3, x=[1.5, 9, -20000/3, 4]",
    ],
    hints=[
        "The score is the distance, stretched by the length of w and given a sign. You have to "
        "undo both.",
        "Get the score from your decision, and drop its sign. For the length of w, square each "
        "entry, add the squares up and take the root. Then divide.",
    ],
)


@worked
def _(w, b, x):
    yield f"The score is {show(decision(w, b, x))}."
    yield f"The squares of the entries of w add up to {show(sum(wi**2 for wi in w))}."
    yield f"So the length of w is {show(math.hypot(*w))}."
    yield f"The size of the score, divided by that length, is {show(distance(w, b, x))}."


@mistake(
    "signed",
    "The distance has a sign",
    "The sign of the score tells the side. A distance is never negative, so take the absolute "
    "value.",
)
def _(w, b, x):
    return decision(w, b, x) / math.hypot(*w)


@mistake(
    "not-divided",
    "The score is taken for a distance",
    "A score grows with the length of w, though the line stays put. Divide by ‖w‖.",
)
def _(w, b, x):
    return abs(decision(w, b, x))


@mistake(
    "multiplied",
    "Multiplied by ‖w‖",
    "A longer w makes every score larger, though the line stays put. Divide by ‖w‖ to undo that.",
)
def _(w, b, x):
    return abs(decision(w, b, x)) * math.hypot(*w)


@mistake(
    "upside-down",
    "The fraction is upside down",
    "A point with a larger score is further away. The score goes above the bar, and ‖w‖ below it.",
)
def _(w, b, x):
    return math.hypot(*w) / abs(decision(w, b, x))


@mistake("norm-squared", *NORM_SQUARED)
def _(w, b, x):
    return abs(decision(w, b, x)) / math.hypot(*w) ** 2


@mistake(
    "norm-of-x",
    "Divided by the length of x",
    "It is w that sets the scale of the scores, so divide by the length of w.",
)
def _(w, b, x):
    return abs(decision(w, b, x)) / math.hypot(*x)


@mistake(
    "b-in-norm",
    "b is counted in the length",
    "‖w‖ is made of the weights alone. b belongs only in the score.",
)
def _(w, b, x):
    return abs(decision(w, b, x)) / math.hypot(*w, b)


@mistake("norm-as-sum", *NORM_AS_SUM)
def _(w, b, x):
    return abs(decision(w, b, x)) / sum(map(abs, w))


@mistake("sum-squared", *SUM_SQUARED)
def _(w, b, x):
    return abs(decision(w, b, x)) / abs(sum(w))


@mistake("norm-of-two", *NORM_OF_TWO)
def _(w, b, x):
    return abs(decision(w, b, x)) / math.hypot(w[0], w[1])


@mistake("norm-of-last", *NORM_OF_LAST)
def _(w, b, x):
    return abs(decision(w, b, x)) / abs(w[-1])


@mistake("no-b", *NO_B)
def _(w, b, x):
    return distance(w, 0, x)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, x):
    return distance(w, -b, x)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, x):
    return distance(w, b * len(w), x)


@mistake("two-features", *TWO_FEATURES)
def _(w, b, x):
    return distance([w[0], w[1]], b, x[:2])


@mistake("product-of-sums", *PRODUCT_OF_SUMS)
def _(w, b, x):
    return abs(sum(w) * sum(x) + b) / math.hypot(*w)


@mistake("last-product-only", *LAST_FEATURE)
def _(w, b, x):
    return abs(w[-1] * x[-1] + b) / math.hypot(*w)


exercise(
    "margin_width",
    section="The width of the street",
    returns="one number",
    examples=[
        "w=[3, 4]",
        "w=[0.5, -0.5]",
        "w=[1, -2, 2]",
        "w=[-0.25]",
        "w=[0.0002, 0, -1/7000, 0.0002]",
    ],
    hints=[
        "The width depends on the length of w alone. No point and no b is needed.",
        "Find the length of w, as you did for the distance. One edge is 1 divided by that length "
        "from the line, and the street has two sides.",
    ],
)


@worked
def _(w):
    yield f"The squares of the entries of w add up to {show(sum(wi**2 for wi in w))}."
    yield f"So the length of w is {show(math.hypot(*w))}."
    yield f"Each edge is {show(margin_width(w) / 2)} from the line."


@mistake(
    "half-street",
    "Half the street",
    "1/‖w‖ reaches from the line to one edge. The street has two sides.",
)
def _(w):
    return 1 / math.hypot(*w)


@mistake("norm-squared", *NORM_SQUARED)
def _(w):
    return 2 / math.hypot(*w) ** 2


@mistake(
    "upside-down",
    "The fraction is upside down",
    "A longer w reaches a score of 1 sooner, so it makes a narrower street. ‖w‖ goes below the "
    "bar.",
)
def _(w):
    return math.hypot(*w) / 2


@mistake(
    "multiplied",
    "Multiplied by ‖w‖",
    "A longer w reaches a score of 1 sooner, so it makes a narrower street. Divide by ‖w‖.",
)
def _(w):
    return 2 * math.hypot(*w)


@mistake("norm-as-sum", *NORM_AS_SUM)
def _(w):
    return 2 / sum(map(abs, w))


@mistake("sum-squared", *SUM_SQUARED)
def _(w):
    return 2 / abs(sum(w))


@mistake("norm-of-two", *NORM_OF_TWO)
def _(w):
    return 2 / math.hypot(w[0], w[1])


@mistake("norm-of-last", *NORM_OF_LAST)
def _(w):
    return 2 / abs(w[-1])


exercise(
    "rescale",
    section="The width of the street",
    returns="the pair (w, b): a list and a number",
    examples=[
        "w=[2, 2], b=-8, xs=[[1, 1], [4, 3]], ys=[-1, 1]",
        "w=[1, 1], b=-4.5, xs=[[1, 1], [2, 1], [3, 3], [4, 3]], ys=[-1, -1, 1, 1]",
        "w=[0.1], b=-0.2, xs=[[-3], [3], [6]], ys=[-1, 1, 1]",
        "w=[1, -2, 0.5], b=1, xs=[[0, 3, 0], [2, 0, 1], [1, 2, -1]], ys=[-1, 1, -1]",
        "w=[4e20], b=0, xs=[[1], [-3]], ys=[1, -1]",
        "w=[0.0003, 0, -1/7000, 0.0002], b=1/9000, xs=[[-3, 5, 2, 0.5], [3, 0, 1, 2], "
        "[2, 2, 0, 1], [-1/3, 2, 0, 0.4]], ys=[-1, 1, 1, 1]",
        "w=[3, -1], b=2, xs=[[-2, 0.5]], ys=[-1]",
        "w=[-1], b=5, xs=[[7], [4.5], [1]], ys=[-1, 1, 1]",
    ],
    hints=[
        "Scaling w and b by one number scales every y·score by that number too. Which number "
        "turns the smallest of them into 1?",
        "Work out y times the score for every point, and keep the smallest. Only then build a "
        "new list from w, entry by entry, and treat b in the same way.",
    ],
)


def margins_of(w, b, xs, ys):
    return [y * decision(w, b, x) for x, y in zip(xs, ys)]


def divided(w, b, m):
    return [wi / m for wi in w], b / m


@worked
def _(w, b, xs, ys):
    margins = margins_of(w, b, xs, ys)
    yield f"The scores are {show([decision(w, b, x) for x in xs])}."
    yield f"Times the labels: {show(margins)}."
    yield f"The smallest is m = {show(min(margins))}, which divides both w and b."


@mistake(
    "b-not-scaled",
    "b is not scaled",
    "Scaling w alone moves the line. Divide b by the same number.",
)
def _(w, b, xs, ys):
    return rescale(w, b, xs, ys)[0], b


@mistake(
    "w-not-scaled",
    "w is not scaled",
    "Scaling b alone moves the line. Return a new list, with each entry of w divided by the same "
    "number.",
)
def _(w, b, xs, ys):
    return w, rescale(w, b, xs, ys)[1]


@mistake(
    "multiplied",
    "Multiplied instead of divided",
    "The nearest point has y·score = m, and it should have 1. So divide by m.",
)
def _(w, b, xs, ys):
    return divided(w, b, 1 / min(margins_of(w, b, xs, ys)))


@mistake(
    "farthest-point",
    "Scaled to the farthest point",
    "That puts the other points inside the street. The nearest one, with the smallest y·score, "
    "sets the edge.",
)
def _(w, b, xs, ys):
    return divided(w, b, max(margins_of(w, b, xs, ys)))


@mistake(
    "last-point-only",
    "Scaled to the last point",
    "Each round of your loop replaces m. Replace it only when the new product is smaller.",
)
def _(w, b, xs, ys):
    return divided(w, b, margins_of(w, b, xs, ys)[-1])


@mistake(
    "label-ignored",
    "The labels are ignored",
    "The lowest score belongs to a point far out on the −1 side. Multiply each score by its "
    "label first.",
)
def _(w, b, xs, ys):
    return divided(w, b, min(decision(w, b, x) for x in xs))


@mistake(
    "unit-length",
    "w is scaled to length 1",
    "That turns scores into distances. Here the nearest point should get y·score = 1, so divide "
    "by m.",
)
def _(w, b, xs, ys):
    return divided(w, b, math.hypot(*w))


@mistake(
    "by-distance", "Divided by a distance", "m is the smallest y·score. It is not divided by ‖w‖."
)
def _(w, b, xs, ys):
    return divided(w, b, min(distance(w, b, x) for x in xs))


@mistake(
    "large-start",
    "The search starts from a guess",
    "The smallest product can be larger than any number that you guess. Use `min`, or start from "
    "`math.inf`.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return divided(w, b, min(1000, *margins_of(w, b, xs, ys)))


@mistake("large-start")
def _(w, b, xs, ys):
    return divided(w, b, min(10_000, *margins_of(w, b, xs, ys)))


@mistake("large-start")
def _(w, b, xs, ys):
    return divided(w, b, min(1_000_000, *margins_of(w, b, xs, ys)))


@mistake(
    "zero-start",
    "The search starts from 0",
    "Every product is above 0, so m stays at 0. Use `min`, or start from `math.inf`.",
)
def _(w, b, xs, ys):
    return divided(w, b, min(0, *margins_of(w, b, xs, ys)))


@mistake("no-b", *NO_B)
def _(w, b, xs, ys):
    return divided(w, b, min(margins_of(w, 0, xs, ys)))


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, xs, ys):
    return divided(w, b, min(margins_of(w, -b, xs, ys)))


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, xs, ys):
    return divided(w, b, min(margins_of(w, b * len(w), xs, ys)))


@mistake("label-misses-b", *LABEL_MISSES_B)
def _(w, b, xs, ys):
    return divided(w, b, min(y * decision(w, 0, x) + b for x, y in zip(xs, ys)))


@mistake("two-features", *TWO_FEATURES)
def _(w, b, xs, ys):
    return [w[0] / (m := min(margins_of(w, b, xs, ys))), w[1] / m], b / m


exercise(
    "support_vectors",
    section="Support vectors",
    returns="a list of positions, such as [0, 2]",
    examples=[
        "w=[1, 1], b=-4, xs=[[1, 1], [2, 1], [2.5, 2.5], [4, 3]], ys=[-1, -1, 1, 1]",
        "w=[1], b=0, xs=[[3], [1], [-1.5], [2]], ys=[1, 1, -1, -1]",
        "w=[1, -1], b=0.5, xs=[[1, 1], [4, 1], [0, 1.5]], ys=[1, 1, -1]",
        "w=[0.5, 0, 1], b=0, xs=[[0, 5, 1.0000005], [-4, 1, 0]], ys=[1, -1]",
        "w=[2], b=0, xs=[[0.25], [3], [0.25]], ys=[1, 1, 1]",
        "w=[1], b=-2, xs=[[3.000002], [1.001], [0.999998], [2.999]], ys=[1, -1, -1, 1]",
        "w=[2, -1, 0, 1], b=0.5, xs=[[4, 1, 2, 0], [-1, 1, 3, -1]], ys=[1, -1]",
        "w=[0.25, -3], b=2, xs=[[2, 0.5], [-2, 1], [8, 1.25], [4, 2], [-6, 0], [1, -1], "
        "[0, 0.5]], ys=[1, -1, -1, 1, 1, -1, -1]",
        "w=[0.5, 1], b=-0.6, xs=[[2, 0.3], [1, 0.2], [2, 1], [-2, -0.3], [-1, -0.2], [6, 1]], "
        "ys=[1, 1, 1, -1, -1, -1]",
        "w=[1], b=0.4, xs=[[1.2], [0.8], [-1.2], [-0.8]], ys=[1, 1, -1, -1]",
    ],
    hints=[
        "One number says where a point stands: its label times its score. You need the positions "
        "of the points for which that number is small enough.",
        "Start with an empty list. Count through the positions in xs. At each, multiply the "
        "label by the score, and keep the position if the product is at most 1 plus the "
        "allowance.",
    ],
)


@worked
def _(w, b, xs, ys):
    yield f"The scores are {show([decision(w, b, x) for x in xs], 9)}."
    yield f"Times the labels: {show(margins_of(w, b, xs, ys), 9)}."
    yield f"Those of at most 1.000001 stand at {support_vectors(w, b, xs, ys)}."


@mistake(
    "absolute-score",
    "The wrong side is missed",
    "One point is far from the line, but on the wrong side. Test y·score, not the size of the "
    "score.",
)
def _(w, b, xs, ys):
    return [i for i, x in enumerate(xs) if abs(decision(w, b, x)) <= 1 + 1e-6]


@mistake(
    "label-ignored",
    "The labels are ignored",
    "A point labelled −1 with a very low score is clear of its edge. Test y times the score.",
)
def _(w, b, xs, ys):
    return support_vectors(w, b, xs, [1] * len(xs))


@mistake(
    "only-on-edge",
    "Only the edge is counted",
    "Points inside the street or on the wrong side count too. The test is ≤, not =.",
)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if abs(m - 1) <= 1e-6]


@mistake("only-on-edge")
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if m == 1]


@mistake(
    "edge-left-out",
    "The edge is left out",
    "The points exactly on an edge are the ones that hold the street up. Keep y·score ≤ 1 + 1e-6.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if m < 1]


@mistake(
    "no-allowance",
    "Too little allowance for rounding",
    "The first point is on its edge but for a rounding error. Compare with 1 + 1e-6.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if m <= 1]


@mistake(
    "wide-allowance",
    "Too much allowance for rounding",
    "The first point is two millionths beyond its edge, and the allowance is one millionth. That "
    "is `1e-6`; `10e-6` is ten times as much.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if m <= 1 + 10e-6]


@mistake(
    "test-reversed",
    "The points clear of the street are kept",
    "The support vectors are the others: those whose y·score is at most 1 + 1e-6.",
)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if m >= 1 + 1e-6]


@mistake(
    "only-wrong-side",
    "Only the wrong side is counted",
    "Points on their edge or inside the street count too. Compare y·score with 1 + 1e-6, not "
    "with 0.",
)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, b, xs, ys)) if m <= 1e-6]


@mistake(
    "returns-points",
    "Points are returned, not positions",
    "Return where they stand in xs. `enumerate` or `range(len(xs))` gives you the positions.",
)
def _(w, b, xs, ys):
    return [xs[i] for i in support_vectors(w, b, xs, ys)]


@mistake(
    "counts-from-one",
    "Positions are counted from 1",
    "The first point of xs has position 0.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return [i + 1 for i in support_vectors(w, b, xs, ys)]


@mistake(
    "first-copy-only",
    "Positions are looked up by value",
    "`xs.index(x)` finds the first copy of a point, and this one occurs twice. Count as you go, "
    "with `enumerate` or `range`.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return [xs.index(xs[i]) for i in support_vectors(w, b, xs, ys)]


@mistake("no-b", *NO_B)
def _(w, b, xs, ys):
    return support_vectors(w, 0, xs, ys)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, xs, ys):
    return support_vectors(w, -b, xs, ys)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, xs, ys):
    return support_vectors(w, b * len(w), xs, ys)


@mistake("label-misses-b", *LABEL_MISSES_B)
def _(w, b, xs, ys):
    return [i for i, m in enumerate(margins_of(w, 0, xs, ys)) if m + b <= 1 + 1e-6]


@mistake("two-features", *TWO_FEATURES)
def _(w, b, xs, ys):
    return support_vectors([w[0], w[1]], b, [x[:2] for x in xs], ys)


exercise(
    "four_supports",
    section="Support vectors",
    returns="the pair (xs, ys): a list of points with two features, and a list of their labels",
    judge="svmlib.checks.challenges.ps1:four_supports",
    hints=[
        "Walk from the origin along w, and the score changes steadily from b. Walk at right "
        "angles to w, and it does not change at all. Two such walks reach any spot on either "
        "edge.",
        "Write a helper that makes a point from the score it should have and a distance along "
        "the street. Put two points on each edge, facing each other so that the street cannot "
        "turn. Put the rest further out.",
    ],
)


@worked
def _():
    yield "Take w = (3, 4) and b = -9. The multiple t·w scores 25·t - 9."
    yield "It scores +1 at t = 0.4, which is the point (1.2, 1.6)."
    yield "It scores -1 at t = 0.32, which is the point (0.96, 1.28)."
    yield "Adding any multiple of (-4, 3) to a point leaves its score as it is."


def placed(w, b, spots):
    """A data set with a point for each (score, steps along the boundary)."""
    across, along = np.array(w) / np.dot(w, w), np.array([-w[1], w[0]])
    xs = [(score - b) * across + steps * along for score, steps in spots]
    return xs, [1 if score > 0 else -1 for score, _ in spots]


@mistake(
    "point-count",
    "Too few or too many points",
    "Return 6 to 20 points: four on the edges, and the others further out.",
)
def _(w, b):
    return placed(w, b, [(1, 0), (1, 1), (-1, 0), (-1, 1)])


@mistake(
    "twins",
    "Two points share a spot",
    "Every point needs a spot of its own. Move one along the street, at right angles to w.",
)
def _(w, b):
    return placed(w, b, [(1, 0), (1, 0), (-1, 0), (-1, 0), (2, 0), (-2, 0)])


@mistake(
    "sides-swapped",
    "The sides are swapped",
    "The points labelled +1 belong on the side that w points to, where the scores are positive.",
)
def _(w, b):
    xs, ys = four_supports(w, b)
    return xs, [-y for y in ys]


@mistake(
    "margin-violated",
    "A point is not clear of its edge",
    "A hard margin needs y·score ≥ 1 for every point. Remember that the origin scores b, and "
    "that adding w to a point adds ‖w‖² to its score.",
)
def _(w, b):
    return four_supports(w, -b)


@mistake(
    "nearly-on-edge",
    "A point is nearly on its edge",
    "A point on an edge needs y·score = 1 to within a millionth, so do not round. Every other "
    "point needs 1.01 or more.",
)
def _(w, b):
    xs, ys = four_supports(w, b)
    return np.round(xs, 3), ys


@mistake(
    "not-four",
    "The edges do not hold four points",
    "Exactly four points need y·score = 1. An edge is 1/‖w‖ from the line, and the other points "
    "go beyond it.",
)
def _(w, b):
    return placed(w, b, [(1, 0), (1, 1), (1, 2), (-1, 0), (-1, 1), (-1, 2)])


@mistake(
    "one-edge",
    "Nothing holds the other edge",
    "The street could grow on that side. The widest street touches both classes.",
)
def _(w, b):
    return placed(w, b, [(1, 0), (1, 1), (1, 2), (1, 3), (-2, 0), (-2, 1)])


@mistake(
    "street-turns",
    "The street can turn and widen",
    "Touching four points is not enough to hold it. Look across the street: the points on one "
    "edge must face those on the other.",
)
def _(w, b):
    return placed(w, b, [(1, 0), (1, 1), (-1, 2), (-1, 3), (3, 0), (-3, 3)])
