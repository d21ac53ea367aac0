statement: For each string, say whether its brackets are balanced.
samples: [{ input: "2\n([])\n()[](\n", output: "YES\nNO" }]
inputSpec:
  - ints: { t: [1, 10000] }
  - repeat: t
    sum: { len(s): 10^6 }
    body: [string: { name: s, length: [1, 10^6], alphabet: '()[]' }]
right: |
  int main() {
    int t;
    string s, open;
    for (cin >> t; t--;) {
      cin >> s;
      open = "";
      bool fits = true;
      for (char c : s) {
        if (c == '(' || c == '[') open += c;
        else if (open.empty() || open.back() != (c == ')' ? '(' : '[')) fits = false;
        else open.pop_back();
      }
      puts(fits && open.empty() ? "YES" : "NO");
    }
  }
wrong:
  keeps the last stack: { 'open = "";': '' }
  any bracket closes: { " || open.back() != (c == ')' ? '(' : '[')": '' }
  copies the stack: { 'open += c': 'open = open + c' }
