# The Hacker earns nothing for valid inputs alone, and most for a wrong answer.
hackValidWeight: 0
hackBreakWeight: 0.5
hackSeverityWeight: 0.5
severityWA: 1
severityRE: 0.6
severityTLE: 0.4
severityMLE: 0.4
