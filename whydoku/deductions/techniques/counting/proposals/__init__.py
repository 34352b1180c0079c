"""Finding counts with a linear program. It only proposes: a `Count` is checked in whole numbers.

Only this package needs numpy and HiGHS, and it is imported when a count is first looked for.
"""
