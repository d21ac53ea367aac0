# The Solver earns R_with, its first draft's pass rate, instead of R_with − R_without.
baselineWeight: 0
