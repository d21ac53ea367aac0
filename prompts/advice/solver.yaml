# The Solver's starting items. Of equal scores, the earlier item is chosen.
advice:
  - id: bound-every-value
    text: Work out the largest value of every sum and product. Use long long past 2*10^9 and __int128 past 9*10^18, and widen before multiplying or shifting.
  - id: smallest-cases
    text: Trace the smallest input, all values equal, and the case with no answer before you finish.
  - id: reset-per-case
    text: With several cases per input, reset all state in time proportional to that case, and read the whole case even when the answer is known early.
  - id: count-the-operations
    text: Count the operations at the largest input, allowing about 2*10^8 simple ones per second. Look for hidden linear costs, such as copied containers and erasing from the front.
  - id: fast-streams
    text: Untie and unsync the streams and end lines with '\n'. Prefer sorting or arrays to map, and never use unordered_map with its default hash on keys from the input.
    tags: [data structures, hashing]
  - id: modular-care
    text: Reduce after every product, add the modulus after a subtraction, divide only by an inverse, and never compare reduced values.
    tags: [combinatorics, number theory, probabilities, matrices]
  - id: unreachable-states
    text: Mark unreachable DP states and never extend them. Choose an infinity that survives an addition, and check the loop's direction when a table is updated in place.
    tags: [dp]
  - id: stay-in-integers
    text: Compare fractions, distances and angles by integer products. Correct a floating square root by checking its neighbours, and print reals with fixed precision.
    tags: [geometry, math]
  - id: awkward-graphs
    text: Handle several components, a single vertex, loops and parallel edges, and a path as deep as the graph is large.
    tags: [graphs, trees, dfs and similar, shortest paths]
  - id: one-range-convention
    text: Keep one convention for ranges, state the invariant of each search or window, and check it when the answer lies at either end.
    tags: [binary search, two pointers, strings]
  - id: break-ties-on-purpose
    text: Decide what happens on ties in every sort and greedy step. A comparator must be strict.
    tags: [greedy, sortings]
  - id: check-the-construction
    text: Check a construction against every condition for sizes 1 to 4 and for both parities. The exceptions are usually there.
    tags: [constructive algorithms]
