statement: >-
  A program has n lines: "open", "close", "declare x" or "use x". Print the first line that closes no scope, or uses a
  name that no open scope has declared, or "fine".
samples:
  [{ input: "5\ndeclare a\nopen\nuse a\nclose\nuse a\n", output: fine }, { input: "2\nopen\nuse b\n", output: '2' }]
inputSpec:
  - ints: { n: [1, 300000] }
  - repeat: n
    body:
      - oneOf:
          - [line: { bracket: { oneOf: [open, close] } }]
          - [line: { verb: { oneOf: [declare, use] }, x: { length: [1, 8], alphabet: a-z } }]
right: |
  int main() {
    int n;
    cin >> n;
    vector<string> names;
    vector<size_t> starts;
    map<string, int> live;
    for (int line = 1; line <= n; line++) {
      string verb, x;
      cin >> verb;
      if (verb == "open") starts.push_back(names.size());
      else if (verb == "close") {
        if (starts.empty()) return cout << line << '\n', 0;
        for (; names.size() > starts.back(); names.pop_back()) live[names.back()]--;
        starts.pop_back();
      } else if (cin >> x; verb == "declare") names.push_back(x), live[x]++;
      else if (!live[x]) return cout << line << '\n', 0;
    }
    cout << "fine\n";
  }
wrong:
  scans the names: { '!live[x]': '!count(names.begin(), names.end(), x)' }
