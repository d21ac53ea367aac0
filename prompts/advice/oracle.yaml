# The Oracle's starting items. Of equal scores, the earlier item is chosen.
family:
  - id: enumeration
    text: Enumerate every candidate answer (all subsets, permutations, ranges, assignments or values), test each against the statement's own definition, and keep the best or count them. Prune nothing and assume no structure. Exponential time is fine.
    tags: [brute force, greedy, combinatorics, bitmasks, sortings, two pointers, binary search, constructive algorithms]
  - id: simulation
    text: Carry out the process exactly as the statement tells it, one step and one element at a time, on plain arrays. Answer each query by scanning from scratch. Use no data structure, formula or shortcut.
    tags: [implementation, data structures, strings, expression parsing]
  - id: search
    text: Treat each whole configuration as a state and each allowed move as an edge, and explore all reachable states with a visited set. Use BFS for the fewest moves, repeated relaxation for costs, and full minimax for games.
    tags: [graphs, dfs and similar, shortest paths, games, trees]
  - id: dp
    text: Write a recursion that tries every decision at every step, memoised in a map on the complete state. Do not compress the state or speed up the transitions, so that it is right by definition.
    tags: [dp, probabilities]
  - id: definition
    text: Evaluate the statement's definitions literally, with nested loops over every term, divisor, pair or point, in exact arithmetic (__int128, or fractions). Use no identity, closed form or theorem.
    tags: [math, number theory, geometry, matrices]
advice:
  - id: share-no-insight
    text: The reference must not rest on any observation that a fast solution needs. If a step needs a proof, replace it by trying all cases.
  - id: degenerate-cases
    text: Before writing the reference, settle from the statement what the least sizes, an empty choice, ties and "no answer" must print.
  - id: small-and-crowded
    text: Make most inputs tiny and draw their values from a narrow range, so that ties, repeats and coincidences are common.
  - id: reach-every-answer
    text: Plant solutions where random inputs would nearly always give the same answer, so that every kind of answer appears.
  - id: keep-the-guarantees
    text: Build inputs so that each guarantee of the statement (distinct, connected, solvable, a bounded sum) holds by construction, and make the validator check it.
  - id: both-ends-of-each-bound
    text: Include the least and the greatest value of every bound, also extreme values in a short input, which a slow reference can still answer.
  - id: check-not-compare
    text: A checker must verify every condition on the contestant's answer, including ranges and repeats, and take only the optimal value or the impossibility from the jury's.
    tags: [constructive algorithms]
  - id: shapes-of-graphs
    text: Mix paths, stars, caterpillars, dense graphs and, where allowed, disconnected ones, and shuffle the labels and the edges.
    tags: [graphs, trees, dfs and similar, dsu]
  - id: repetitive-strings
    text: Use alphabets of one to three letters, periodic strings, and palindromes with one letter changed.
    tags: [strings, hashing, string suffix structures]
