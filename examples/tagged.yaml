# Short made-up problems with tags, enough for a simulation: solvita simulate examples/tagged.yaml
- id: ferry-fares
  tags: [graphs, shortest paths]
  rating: 1600
  statement: Islands are joined by ferries, each with a fare. Find the cheapest way from island 1 to every other island.
- id: one-free-ticket
  tags: [graphs, shortest paths, dp]
  rating: 1900
  statement: Cities are joined by weighted roads, and one road may be travelled for free. Find the shortest path from city 1 to city n.
- id: flooded-maze
  tags: [graphs, dfs and similar, implementation]
  rating: 1400
  statement: A grid has walls and free cells. Count the connected regions of free cells, and print the size of the largest.
- id: course-order
  tags: [graphs, dfs and similar]
  rating: 1500
  statement: Some courses must be taken before others. Print an order of all courses, or say that the directed graph has a cycle.
- id: cable-plan
  tags: [graphs, dsu, greedy]
  rating: 1700
  statement: Each cable joins two houses at a cost. Connect all houses at the least total cost.
- id: rival-clubs
  tags: [graphs, dsu]
  rating: 1800
  statement: Each query says that two people are friends or enemies. After each, say whether the claims so far can all be true.
- id: tree-walks
  tags: [trees, dfs and similar, dp]
  rating: 1900
  statement: For every vertex of a tree, print the sum of its distances to all other vertices.
- id: common-boss
  tags: [trees, data structures]
  rating: 2000
  statement: In a rooted tree of employees, each query gives two vertices. Print their lowest common ancestor.
- id: longest-branch
  tags: [trees, dfs and similar]
  rating: 1500
  statement: Find the longest path between two vertices of a weighted tree.
- id: dance-pairs
  tags: [graph matchings, flows, graphs]
  rating: 2200
  statement: Each dancer lists the partners they accept. Find the largest number of pairs in this bipartite graph.
- id: water-pipes
  tags: [flows, graphs]
  rating: 2300
  statement: Pipes have capacities. Find the maximum flow from the source to the sink, and a minimum cut.
- id: packing-bags
  tags: [dp]
  rating: 1400
  statement: Each item has a weight and a value. Choose items of the largest total value within the capacity of the bag.
- id: paying-exactly
  tags: [dp, combinatorics]
  rating: 1500
  statement: Count the ways to pay a sum with coins of the given values, modulo a prime.
- id: rising-prices
  tags: [dp, binary search]
  rating: 1700
  statement: Find the length of the longest strictly increasing subsequence of an array.
- id: merging-piles
  tags: [dp]
  rating: 2000
  statement: Adjacent piles of stones can be merged at the cost of their total size. Find the least cost to merge the whole segment.
- id: touring-stalls
  tags: [dp, bitmasks]
  rating: 1900
  statement: Visit each of at most 18 stalls exactly once and return. Find the shortest tour.
- id: tidy-numbers
  tags: [dp, math]
  rating: 2100
  statement: Count the integers from l to r in which no two adjacent digits are equal.
- id: fair-dice
  tags: [probabilities, dp, math]
  rating: 1900
  statement: A die is thrown until the sum reaches n. Print the expected number of throws.
- id: ticket-sums
  tags: [data structures]
  rating: 1600
  statement: Each query either changes one element of an array or asks for the sum of a range.
- id: painting-fences
  tags: [data structures]
  rating: 2100
  statement: Each query either adds x to a segment of an array or asks for the minimum on a segment.
- id: taller-neighbours
  tags: [data structures, implementation]
  rating: 1400
  statement: For each element of an array, find the nearest larger element to its left.
- id: queue-jumpers
  tags: [data structures, sortings, divide and conquer]
  rating: 1700
  statement: Count the pairs of a permutation that stand in the wrong order.
- id: colours-in-view
  tags: [data structures, sortings]
  rating: 2200
  statement: Each query gives a range of an array. Print the number of distinct values in it.
- id: booking-rooms
  tags: [greedy, sortings]
  rating: 1200
  statement: Each meeting has a start and an end. Choose as many meetings as possible so that no two overlap.
- id: late-fees
  tags: [greedy, sortings, data structures]
  rating: 1800
  statement: Each job has a deadline and a profit, and takes one day. Find the largest total profit.
- id: shared-boats
  tags: [greedy, two pointers, sortings]
  rating: 1100
  statement: A boat holds two people up to a total weight. Find the least number of boats for everybody.
- id: quiet-stretch
  tags: [two pointers, binary search]
  rating: 1300
  statement: Find the longest subarray of positive numbers whose sum is at most k.
- id: cutting-ropes
  tags: [binary search, greedy]
  rating: 1500
  statement: Cut ropes into k pieces of one length. Find the largest possible length.
- id: mirror-words
  tags: [strings, hashing]
  rating: 1900
  statement: Each query gives a substring of a string of lowercase letters. Say whether it is a palindrome.
- id: finding-echoes
  tags: [strings, string suffix structures]
  rating: 1800
  statement: Print every position at which a pattern occurs in a text, and the longest prefix that is also a suffix.
- id: new-words
  tags: [strings, string suffix structures, hashing]
  rating: 2300
  statement: Count the distinct substrings of a string.
- id: typing-errors
  tags: [strings, dp]
  rating: 1600
  statement: Find the least number of insertions, deletions and replacements that turn one string into another.
- id: prime-gaps
  tags: [number theory, math]
  rating: 1300
  statement: Each query gives a range of integers. Print the number of primes in it.
- id: coprime-pairs
  tags: [number theory, math, combinatorics]
  rating: 2100
  statement: Count the pairs of an array whose greatest common divisor is 1.
- id: lattice-routes
  tags: [combinatorics, math]
  rating: 1500
  statement: Count the paths through a grid that go only right and down, modulo 1000000007.
- id: rabbit-years
  tags: [matrices, math, dp]
  rating: 2000
  statement: A sequence follows a linear recurrence. Print its n-th term modulo a prime, for n up to 10^18.
- id: best-xor
  tags: [bitmasks, data structures, greedy]
  rating: 1900
  statement: Find the two elements of an array whose bitwise xor is largest.
- id: stone-heaps
  tags: [games, math]
  rating: 1700
  statement: Two players take turns to remove stones from one heap, and whoever cannot move loses. Say who wins.
- id: garden-fence
  tags: [geometry, sortings]
  rating: 2000
  statement: Find the perimeter of the smallest convex polygon around n points in the plane.
- id: crossing-paths
  tags: [geometry, implementation]
  rating: 1700
  statement: Each query gives two segments by the coordinates of their ends. Say whether they intersect.
