statement: Each line defines a name, or defines one in terms of another. Print the first line that uses an undefined name, or 0.
samples: [{ input: "3\nsize\narea size\nmass volume\n", output: '3' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - repeat: n
    body:
      - oneOf:
          - [line: { name: { length: [1, 8], alphabet: a-z } }]
          - [line: { name: { length: [1, 8], alphabet: a-z }, used: { length: [1, 8], alphabet: a-z } }]
right: |
  int main() {
    int n;
    string line, name, used;
    cin >> n >> ws;
    set<string> known;
    for (int i = 1; i <= n; i++) {
      getline(cin, line);
      istringstream words(line);
      words >> name;
      if (words >> used && !known.count(used)) return !printf("%d\n", i);
      known.insert(name);
    }
    puts("0");
  }
wrong:
  searches a list:
    {
      'set<string>': 'vector<string>',
      '!known.count(used)': 'find(known.begin(), known.end(), used) == known.end()',
      'known.insert': 'known.push_back',
    }
  lets a name use itself: { 'words >> name;': 'words >> name; known.insert(name);' }
