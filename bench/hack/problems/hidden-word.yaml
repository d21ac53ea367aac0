statement: Print how often "walrus" occurs in the text.
samples: [{ input: "awalrusandanother\n", output: '1' }]
inputSpec:
  - string: { length: [1, 100000], alphabet: a-z }
right: |
  int main() {
    string text, word = "walrus";
    cin >> text;
    int found = 0;
    for (size_t at = 0; at + word.size() <= text.size(); at++) found += text.compare(at, 6, word) == 0;
    printf("%d\n", found);
  }
wrong:
  misses the end: { '<= text': '< text' }
  ignores the last letter: { 'compare(at, 6, word)': 'compare(at, 5, word, 0, 5)' }
