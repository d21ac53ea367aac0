id: best-stretch
title: Best Stretch
statement: |
  A shop has recorded its profit or loss a_i on each of n days (1 ≤ n ≤ 200000, |a_i| ≤ 10^9).
  Print the largest total over one stretch of consecutive days. A stretch has at least one day.

  The first line of the input has n, and the second has a_1, …, a_n.
timeLimitMs: 1000
memoryLimitMb: 256
samples:
  - input: |
      5
      2 -3 4 -1 2
    output: |
      5
inputSpec:
  - ints: { n: [1, 200000] }
  - array: { length: n, values: [-10^9, 10^9] }
