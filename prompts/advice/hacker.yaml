# The Hacker's starting items. Of equal scores, the earlier item is chosen.
route:
  - id: semantic
    text: Corner cases aimed at the program's logic, each as small as it can be.
  - id: stress
    text: Inputs at the largest bounds, shaped to cost this program the most time, memory or magnitude.
  - id: antihash
    text: Inputs that collide in the program's string hashes or hash tables.
    tags: [hashing]
advice:
  - id: unproved-assumptions
    text: List what the program assumes and the statement does not promise, such as sorted, distinct, positive or connected. Violate each in turn.
  - id: largest-intermediate
    text: Find the narrowest type that holds a sum, a product or a shift, and the input that makes that value largest. Check whether the program's infinity is large enough.
  - id: degenerate-inputs
    text: Try one element, all elements equal, zeros, and an answer that lies at the very first or last position.
  - id: worst-shape
    text: Random data rarely reaches the worst case. Find the innermost loop and build the input that defeats its early exit, such as sorted, reversed, constant or alternating data.
  - id: leftovers-between-cases
    text: Put a large case before a small one to expose state that is not reset, and use the greatest number of tiny cases to expose a reset that costs too much.
  - id: tempt-the-greedy
    text: Build a few elements in which the locally best step blocks a better total, or in which a tie must be broken the other way.
    tags: [greedy, sortings]
  - id: deep-and-wide
    text: Use a long path against recursion and unbalanced merging, and a star against work done per neighbour.
    tags: [trees, graphs, dfs and similar, dsu]
  - id: precision-edges
    text: Aim at floating point with values just beside a perfect square or past 2^53, and with collinear or coincident points.
    tags: [geometry, math, binary search]
  - id: array-sizes
    text: Compare each array's size with the largest index that a valid input can reach, counting sentinels and doubled edges.
    tags: [dp, data structures]
