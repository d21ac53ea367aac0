# The Planner's starting items. Of equal scores, the earlier item is chosen.
advice:
  - id: read-the-bounds
    text: Let the bounds pick the complexity. About 20 allows 2^n, 500 allows n^3, 5000 allows n^2, 2*10^5 needs n log n, and 10^9 or more needs a formula, digits or a logarithm. With several cases per input, look for a bound on their sum.
  - id: explain-the-samples
    text: Work each sample by hand under your formal statement. If one does not come out, you have misread a condition.
  - id: keep-every-condition
    text: Carry over every condition exactly, such as strict or not, distinct or not, contiguous or not, indexed from 0 or 1, and what to print when there is no answer.
  - id: doubt-the-greedy
    text: Before planning a greedy rule, give its exchange argument or try to break it on three or four elements. If neither succeeds, plan a DP.
    tags: [greedy, sortings]
  - id: find-the-invariant
    text: When an operation may be repeated, look for what it preserves (a parity, a sum, a gcd, a relative order) and for what the process looks like backwards.
    tags: [constructive algorithms, math, games]
  - id: state-first
    text: For a DP, name the state, the transition, the base and the order, and multiply out their cost. If it is too large, drop a dimension that the others determine.
    tags: [dp]
  - id: decide-instead-of-optimise
    text: Ask whether a fixed answer is easy to check and the check is monotone. If so, search for the answer.
    tags: [binary search]
  - id: count-by-contribution
    text: For a sum or a count over all pairs, ranges or subsets, count how often each element, edge or bit contributes, or count the complement.
    tags: [combinatorics, probabilities, bitmasks]
  - id: look-for-a-graph
    text: Try states or items as vertices and moves or constraints as edges. Say whether the graph can be disconnected or have loops and parallel edges.
    tags: [graphs, dfs and similar, shortest paths, dsu, flows]
  - id: reorder-the-queries
    text: If all queries are known in advance, consider sorting them or reversing time before choosing a heavy data structure.
    tags: [data structures]
  - id: change-the-paradigm
    text: If a program has failed, find the assumption that its failing case refutes, and plan without it. A new wording of the same idea will fail in the same way.
