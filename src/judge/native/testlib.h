// The part of testlib's interface that prompts/testlib-subset.md lists and its stock checkers use, written to compile quickly.
// Its overloads are as strict as testlib's, so what compiles here compiles there. Its random numbers are its own.
#pragma once
#include <bits/stdc++.h>

enum TResult { _ok = 0, _wa = 1, _pe = 2, _fail = 3 };

namespace testlib_ {
enum Role { generator, validator, checker };
inline Role role = generator;
inline bool hasEnded;
inline int argc;
inline char **argv;

inline std::string formatted(const char *format, va_list values) {
  char *text;
  int length = vasprintf(&text, format, values);
  if (length < 0) std::abort();
  std::string result(text, length);
  std::free(text);
  return result;
}
[[noreturn]] inline void finish(TResult result, const char *format, ...);
}  // namespace testlib_

#define TESTLIB_FORMAT(text, format)                      \
  va_list values;                                         \
  va_start(values, format);                               \
  std::string text = testlib_::formatted(format, values); \
  va_end(values)

inline std::string format(const char *pattern, ...) {
  TESTLIB_FORMAT(text, pattern);
  return text;
}
[[noreturn]] inline void quit(TResult result, const std::string &message) {
  testlib_::finish(result, "%s", message.c_str());
}
[[noreturn]] inline void quitf(TResult result, const char *format, ...) {
  TESTLIB_FORMAT(message, format);
  quit(result, message);
}
inline void quitif(bool condition, TResult result, const char *format, ...) {
  if (!condition) return;
  TESTLIB_FORMAT(message, format);
  quit(result, message);
}
inline void ensuref(bool condition, const char *format, ...) {
  if (condition) return;
  TESTLIB_FORMAT(message, format);
  quit(_fail, message);
}
#define ensure(condition) ensuref(bool(condition), "Condition failed: %s", #condition)

inline void setName(const char *, ...) {}
inline void setTestCase(int) {}
inline void unsetTestCase() {}
inline std::string upperCase(std::string text) {
  for (char &c : text) c = std::toupper((unsigned char)c);
  return text;
}
inline std::string lowerCase(std::string text) {
  for (char &c : text) c = std::tolower((unsigned char)c);
  return text;
}
inline std::string trim(const std::string &text) {
  size_t first = text.find_first_not_of(" \t\r\n");
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}
inline std::string compress(const std::string &text) {
  return text.size() <= 64 ? text : text.substr(0, 30) + "..." + text.substr(text.size() - 31);
}
inline std::string englishEnding(int n) {
  return n % 100 / 10 == 1 ? "th" : n % 10 == 1 ? "st" : n % 10 == 2 ? "nd" : n % 10 == 3 ? "rd" : "th";
}
template <class T> std::string vtos(const T &value) {
  std::ostringstream text;
  text << value;
  return text.str();
}
template <class T> std::string toString(const T &value) { return vtos(value); }
inline double doubleDelta(double expected, double found) {
  return std::fabs(found - expected) / std::fmax(1, std::fabs(expected));
}
inline bool doubleCompare(double expected, double found, double error) {
  return doubleDelta(expected, found) <= error + 1e-15;
}

// Random numbers

namespace testlib_ {
inline unsigned long long state;
inline unsigned long long bits() {  // SplitMix64
  unsigned long long z = state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}
// The largest of weight + 1 draws, or for a negative weight the smallest of 1 - weight.
inline unsigned long long weighted(int weight) {
  unsigned long long best = bits();
  for (int i = std::abs(weight); i > 0; i--) best = weight > 0 ? std::max(best, bits()) : std::min(best, bits());
  return best;
}
inline __int128 between(__int128 low, __int128 high, int weight = 0) {
  if (low > high) finish(_fail, "rnd: the range from %lld to %lld is empty", (long long)low, (long long)high);
  return low + __int128((unsigned __int128)weighted(weight) * (high - low + 1) >> 64);
}
inline double fraction(int weight = 0) { return (weighted(weight) >> 11) * 0x1p-53; }

// Patterns such as [a-z]{1,10}, YES|NO or (ab|c)d?. As in testlib, spaces are ignored and matching is greedy.
struct Piece {
  const char *group = nullptr;
  bool allows[256] = {};
  int least = 1, most = 1;
};
inline bool ends(const char *at) { return !*at || *at == '|' || *at == ')'; }
inline Piece parse(const char *&at);
inline const char *alternativeAfter(const char *at) {
  while (!ends(at)) parse(at);
  return at;
}
inline Piece parse(const char *&at) {
  Piece piece;
  auto take = [&]() -> unsigned char {
    if (*at == '\\') at++;
    if (!*at) finish(_fail, "a pattern ends too early");
    return *at++;
  };
  if (*at == ' ') {
    piece.least = piece.most = 0;
    at++;
    return piece;
  }
  if (*at == '(') {
    piece.group = at + 1;
    do at = alternativeAfter(at + 1);
    while (*at == '|');
    take();
  } else if (*at == '[') {
    bool negated = *++at == '^';
    for (at += negated; *at != ']';) {
      int first = take(), last = first;
      if (*at == '-' && at[1] != ']') at++, last = take();
      while (first <= last) piece.allows[first++] = true;
    }
    at++;
    if (negated)
      for (bool &allowed : piece.allows) allowed = !allowed;
  } else {
    piece.allows[take()] = true;
  }
  if (*at == '{') {
    char *after;
    piece.least = piece.most = std::strtol(at + 1, &after, 10);
    if (*after == ',') piece.most = std::strtol(after + 1, &after, 10);
    if (*after != '}' || piece.most < piece.least) finish(_fail, "a pattern has a bad count: %s", at);
    at = after + 1;
  } else if (*at == '?' || *at == '*' || *at == '+') {
    piece.least = *at == '+';
    piece.most = *at++ == '?' ? 1 : INT_MAX;
  }
  return piece;
}
// Where the longest alternative's match ends, or null.
inline const char *match(const char *at, const char *start, const char *end) {
  for (const char *best = nullptr;; at++) {
    const char *text = start;
    while (!ends(at)) {
      Piece piece = parse(at);
      int count = 0;
      for (; text && count < piece.most; count++) {
        const char *next = piece.group ? match(piece.group, text, end)
                           : text < end && piece.allows[(unsigned char)*text] ? text + 1 : nullptr;
        if (next == text) count = piece.most;
        if (!next || next == text) break;
        text = next;
      }
      if (count < piece.least) text = nullptr;
    }
    if (text && (!best || text > best)) best = text;
    if (*at != '|') return best;
  }
}
inline void generate(const char *at, std::string &text) {
  int seen = 1;
  for (const char *bar = alternativeAfter(at); *bar == '|'; bar = alternativeAfter(bar + 1))
    if (between(0, seen++) == 0) at = bar + 1;
  while (!ends(at)) {
    Piece piece = parse(at);
    if (piece.most == INT_MAX) finish(_fail, "rnd: a pattern cannot have * or +");
    char choices[256];
    int count = 0;
    for (int c = 0; c < 256; c++)
      if (piece.allows[c]) choices[count++] = c;
    for (int n = between(piece.least, piece.most); n > 0; n--)
      piece.group ? generate(piece.group, text) : text.push_back(choices[between(0, count - 1)]);
  }
}
}  // namespace testlib_

struct pattern {
  std::string source;
  explicit pattern(std::string source) : source(source) {}
  bool matches(const std::string &text) const {
    const char *end = text.data() + text.size();
    return testlib_::match(source.c_str(), text.data(), end) == end;
  }
};

struct random_t {
  void setSeed(long long seed) { testlib_::state = seed; }
#define TESTLIB_INTEGER(T)                                                       \
  T next(T n) { return testlib_::between(0, __int128(n) - 1); }                  \
  T next(T low, T high) { return testlib_::between(low, high); }                 \
  T wnext(T n, int weight) { return testlib_::between(0, __int128(n) - 1, weight); } \
  T wnext(T low, T high, int weight) { return testlib_::between(low, high, weight); }
  TESTLIB_INTEGER(int)
  TESTLIB_INTEGER(unsigned)
  TESTLIB_INTEGER(long)
  TESTLIB_INTEGER(unsigned long)
  TESTLIB_INTEGER(long long)
  TESTLIB_INTEGER(unsigned long long)
  double next() { return testlib_::fraction(); }
  double next(double n) { return n * next(); }
  double next(double low, double high) { return low + next(high - low); }
  double wnext(double low, double high, int weight) { return low + (high - low) * testlib_::fraction(weight); }
  std::string next(const std::string &pattern) {
    std::string text;
    testlib_::generate(pattern.c_str(), text);
    return text;
  }
  std::string next(const char *format, ...) {
    TESTLIB_FORMAT(pattern, format);
    return next(pattern);
  }
  template <class It> typename It::value_type any(const It &begin, const It &end) {
    return *std::next(begin, next(long(std::distance(begin, end))));
  }
  template <class Items> typename Items::value_type any(const Items &items) { return any(items.begin(), items.end()); }
  template <class T, class E> std::vector<E> perm(T size, E first) {
    std::vector<E> items(size);
    for (size_t i = 0; i < items.size(); i++) items[i] = first + E(i), std::swap(items[i], items[next(i + 1)]);
    return items;
  }
  template <class T> std::vector<T> perm(T size) { return perm(size, T(0)); }
  template <class T> std::vector<T> distinct(int size, T low, T high) {
    ensuref(size >= 0 && size <= __int128(high) - low + 1, "rnd.distinct: the range has fewer than %d values", size);
    // A shuffle of the whole range that stores only the places it has changed.
    std::unordered_map<T, T> moved;
    std::vector<T> items;
    for (int i = 0; i < size; i++) {
      T place = low + i;
      T &other = moved.emplace(place, place).first->second, chosen = testlib_::between(place, high);
      std::swap(other, moved.emplace(chosen, chosen).first->second);
      items.push_back(other);
    }
    return items;
  }
  template <class T> std::vector<T> distinct(int size, T n) { return distinct(size, T(0), T(n - 1)); }
  template <class T> std::vector<T> partition(int size, T sum, T least) {
    ensuref(size > 0 && __int128(least) * size <= sum, "rnd.partition: %d parts do not fit the sum", size);
    std::vector<T> parts(size, sum - least * size);
    for (int i = 0; i + 1 < size; i++) parts[i] = testlib_::between(0, parts[i]);
    std::sort(parts.begin(), parts.end());
    for (int i = size - 1; i >= 0; i--) parts[i] += least - (i ? parts[i - 1] : 0);
    return parts;
  }
  template <class T> std::vector<T> partition(int size, T sum) { return partition(size, sum, T(1)); }
};
inline random_t rnd;

template <class It> void shuffle(It begin, It end) {
  for (long i = 1; i < end - begin; i++) std::iter_swap(begin + i, begin + rnd.next(i + 1));
}

// Options and printing

namespace testlib_ {
inline bool isOption(const char *word) { return word[0] == '-' && (word[1] == '-' || std::isalpha(word[1])); }
// The value of -key=value, -key value, -k10 or a bare -key, with one dash or two.
inline const char *option(const std::string &key) {
  for (int i = argc - 1; i > 0; i--) {
    const char *word = argv[i] + std::strspn(argv[i], "-"), *rest = word + key.size();
    if (!isOption(argv[i]) || std::strncmp(word, key.c_str(), key.size())) continue;
    if (*rest == '=') return rest + 1;
    if (!*rest) return i + 1 < argc && !isOption(argv[i + 1]) ? argv[i + 1] : "true";
    if (key.size() == 1 && std::isdigit(*rest) && !std::strchr(rest, '=')) return rest;
  }
  return nullptr;
}
inline const char *option(int index) { return index >= 0 && index < argc ? argv[index] : nullptr; }
template <class T> T converted(const char *text) {
  if constexpr (std::is_same_v<T, std::string>) return text;
  else if constexpr (std::is_same_v<T, bool>) return std::strcmp(text, "false") && std::strcmp(text, "0");
  else {
    char *end;
    long double value = std::strtold(text, &end);
    if (end == text || *end || value < std::numeric_limits<T>::lowest() || value > std::numeric_limits<T>::max())
      finish(_fail, "opt: '%s' is not a number of the type asked for", text);
    return T(value);
  }
}

template <class T, class = void> constexpr bool isRange = false;
template <class T> constexpr bool isRange<T, std::void_t<decltype(std::declval<T>().begin())>> = true;
template <class T, class = void> constexpr bool isIterator = false;
template <class T>
constexpr bool isIterator<T, std::void_t<typename std::iterator_traits<T>::value_type>> =
    !std::is_convertible_v<T, const char *>;
template <class T> void print(const T &value);
template <class It> void printRange(It begin, It end) {
  for (It at = begin; at != end; ++at) std::cout << (at == begin ? "" : " "), print(*at);
}
template <class T> void print(const T &value) {
  if constexpr (isRange<T> && !std::is_same_v<T, std::string>) printRange(value.begin(), value.end());
  else std::cout << value;
}
}  // namespace testlib_

inline bool has_opt(const std::string &key) { return testlib_::option(key); }
template <class T = std::string> T opt(const std::string &key) {
  if (std::is_same_v<T, bool> && !has_opt(key)) return testlib_::converted<T>("false");
  ensuref(has_opt(key), "opt: -%s is not given", key.c_str());
  return testlib_::converted<T>(testlib_::option(key));
}
template <class T = std::string> T opt(int index) {
  ensuref(testlib_::option(index), "opt: argument %d is not given", index);
  return testlib_::converted<T>(testlib_::option(index));
}
template <class T> T opt(const std::string &key, const T &fallback) { return has_opt(key) ? opt<T>(key) : fallback; }
template <class T> T opt(int index, const T &fallback) { return testlib_::option(index) ? opt<T>(index) : fallback; }

template <class First, class... Rest> void println(const First &first, const Rest &...rest) {
  static_assert(sizeof...(Rest) < 7, "println takes at most 7 values");
  if constexpr (sizeof...(Rest) == 1 && testlib_::isIterator<std::decay_t<const First>>) {
    testlib_::printRange<std::decay_t<const First>>(first, rest...);
  } else {
    testlib_::print(first);
    ((std::cout << ' ', testlib_::print(rest)), ...);
  }
  std::cout << '\n';
  if (testlib_::role != testlib_::generator) std::cout.flush();
}

// Reading

struct InStream {
  FILE *file = nullptr;
  bool strict = false, isOutput = false;
  int line = 1;

  // A fault in the jury's own files is never the program's.
  [[noreturn]] void quitf(TResult result, const char *format, ...) {
    TESTLIB_FORMAT(message, format);
    testlib_::finish(isOutput ? result : _fail, strict ? "%s (line %d)" : "%s", message.c_str(), line);
  }
  [[noreturn]] void quit(TResult result, const char *message) { quitf(result, "%s", message); }
  void ensuref(bool condition, const char *format, ...) {
    if (condition) return;
    TESTLIB_FORMAT(message, format);
    quit(_wa, message.c_str());
  }

  char curChar() { return peek(); }
  char readChar() { return take(); }
  char readChar(char wanted) {
    if (peek() != (unsigned char)wanted) quitf(_pe, "Expected '%c', found %s", wanted, upcoming());
    return take();
  }
  char readSpace() { return readChar(' '); }
  void skipBlanks() {
    while (isBlank(peek())) take();
  }
  bool eof() { return peek() == EOF; }
  bool seekEof() { return skipBlanks(), eof(); }
  // Like testlib's, it consumes the line break that it finds.
  bool eoln() {
    if (!strict && peek() == '\r') take();
    return peek() == '\n' ? take() : !strict && eof();
  }
  bool seekEoln() {
    while (peek() == ' ' || peek() == '\t') take();
    return eoln();
  }
  void readEoln() {
    if (!eoln()) quitf(_pe, "Expected the end of the line, found %s", upcoming());
  }
  void readEof() {
    if (!eof()) quitf(_pe, "Expected the end of the file, found %s", upcoming());
    if (strict) testlib_::hasEnded = true;
  }
  void nextLine() { readLine(); }

  std::string readToken() {
    if (!strict) skipBlanks();
    std::string token;
    while (!eof() && !isBlank(peek())) token += char(take());
    if (token.empty()) quitf(_pe, "Expected a token, found %s", upcoming());
    return token;
  }
  std::string readLine() {
    if (eof()) quit(_pe, "Expected a line, found the end of the file");
    std::string text;
    while (!eof() && peek() != '\n' && peek() != '\r') text += char(take());
    strict ? readEoln() : void(eoln());
    return text;
  }
  std::string readWord() { return readToken(); }
  std::string readString() { return readLine(); }
  void readWordTo(std::string &word) { word = readToken(); }
  void readTokenTo(std::string &token) { token = readToken(); }
  using Text = const std::string &;
  std::string readToken(Text pattern, Text name = "") { return matching(readToken(), pattern, name); }
  std::string readLine(Text pattern, Text name = "") { return matching(readLine(), pattern, name); }
  std::string readWord(Text pattern, Text name = "") { return readToken(pattern, name); }
  std::string readString(Text pattern, Text name = "") { return readLine(pattern, name); }

  long long readLong(long long low, long long high, Text name = "") {
    std::string token = readToken();
    char *end, canonical[24];
    long long value = std::strtoll(token.c_str(), &end, 10);
    *std::to_chars(canonical, canonical + 23, value).ptr = 0;
    if (token != canonical) quitf(_pe, "Expected an integer, found \"%.64s\"", token.c_str());
    if (value < low || value > high)
      quitf(_wa, "Integer %s%s%lld violates the range [%lld, %lld]", name.c_str(), name.empty() ? "" : " = ", value, low, high);
    return value;
  }
  long long readLong() { return readLong(LLONG_MIN, LLONG_MAX); }
  int readInt(int low, int high, Text name = "") { return readLong(low, high, name); }
  int readInt() { return readInt(INT_MIN, INT_MAX); }
  int readInteger(int low, int high, Text name = "") { return readInt(low, high, name); }
  int readInteger() { return readInt(); }
  double readDouble(double low, double high, Text name = "") { return real(readToken(), low, high, name); }
  double readDouble() { return readDouble(-DBL_MAX, DBL_MAX); }
  double readReal(double low, double high, Text name = "") { return readDouble(low, high, name); }
  double readReal() { return readDouble(); }
  double readStrictDouble(double low, double high, int fewestDigits, int mostDigits, Text name = "") {
    std::string token = readToken();
    size_t point = token.find('.');
    int digits = point == token.npos ? 0 : token.size() - point - 1;
    if (digits < fewestDigits || digits > mostDigits)
      quitf(_pe, "Expected %d to %d digits after the point, found \"%.64s\"", fewestDigits, mostDigits, token.c_str());
    return real(token, low, high, name);
  }
#define TESTLIB_MANY(T, many, one, lowest, highest)                     \
  std::vector<T> many(int size, T low, T high, Text name = "") {        \
    std::vector<T> items(size);                                         \
    for (int i = 0; i < size; i++) {                                    \
      if (strict && i) readSpace();                                     \
      items[i] = one(low, high, name);                                  \
    }                                                                   \
    return items;                                                       \
  }                                                                     \
  std::vector<T> many(int size) { return many(size, lowest, highest); }
  TESTLIB_MANY(int, readInts, readInt, INT_MIN, INT_MAX)
  TESTLIB_MANY(long long, readLongs, readLong, LLONG_MIN, LLONG_MAX)
  TESTLIB_MANY(double, readDoubles, readDouble, -DBL_MAX, DBL_MAX)

 private:
  enum { unread = -2 };
  int ahead = unread;
  static bool isBlank(int c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
  int peek() {
    if (ahead != unread) return ahead;
    if (!file) testlib_::finish(_fail, "A stream is read that no register call has opened");
    return ahead = getc_unlocked(file);
  }
  int take() {
    int c = peek();
    ahead = unread;
    line += c == '\n';
    return c;
  }
  const char *upcoming() {
    static char shown[] = "' '";
    shown[1] = peek();
    return eof() ? "the end of the file" : peek() == '\n' ? "a line break" : peek() == '\r' ? "'\\r'" : shown;
  }
  std::string matching(std::string text, Text pattern, Text name) {
    if (!::pattern(pattern).matches(text))
      quitf(_wa, "%s%s\"%.64s\" does not match %s", name.c_str(), name.empty() ? "" : " = ", text.c_str(), pattern.c_str());
    return text;
  }
  double real(Text token, double low, double high, Text name) {
    char *end;
    double value = std::strtod(token.c_str(), &end);
    if (end != token.data() + token.size() || token.find_first_not_of("-.0123456789") != token.npos)
      quitf(_pe, "Expected a real number, found \"%.64s\"", token.c_str());
    if (value < low || value > high)
      quitf(_wa, "Number %s%s%.64s violates the range [%g, %g]", name.c_str(), name.empty() ? "" : " = ", token.c_str(), low, high);
    return value;
  }
};
inline InStream inf, ouf, ans;
inline std::ofstream tout;

inline void testlib_::finish(TResult result, const char *format, ...) {
  TESTLIB_FORMAT(message, format);
  if (result == _ok && role == checker && ouf.file != stdin && !ouf.seekEof())
    result = _pe, message = "Extra information in the output";
  const char *names[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
  std::fprintf(stderr, "%s %s\n", names[result], message.c_str());
  hasEnded = true;
  std::exit(result);
}

// Registering

inline void registerGen(int argc, char **argv, int = 1) {
  testlib_::argc = argc;
  testlib_::argv = argv;
  for (int i = 1; i < argc; i++) {
    for (char *c = argv[i]; *c; c++) testlib_::state = testlib_::bits() + *c;
    testlib_::state = testlib_::bits();
  }
}

namespace testlib_ {
inline FILE *opened(const char *path) {
  FILE *file = std::fopen(path, "r");
  if (!file) finish(_fail, "Cannot read %s", path);
  return file;
}
// Falling off the end of main must not pass for a verdict.
inline void requireEnding() {
  std::atexit([] {
    if (hasEnded) return;
    std::fputs(role == validator ? "FAIL A validator must end with inf.readEof()\n" : "FAIL A checker must end with quitf\n", stderr);
    std::_Exit(_fail);
  });
}
inline void registerJury(int argc, char **argv, bool isInteractor) {
  if (argc < 4) finish(_fail, "Expected the arguments INPUT OUTPUT ANSWER");
  role = checker;
  inf.file = opened(argv[1]);
  ouf.file = isInteractor ? stdin : opened(argv[2]);
  ans.file = opened(argv[3]);
  ouf.isOutput = true;
  requireEnding();
}
}  // namespace testlib_

inline void registerValidation(int = 0, char ** = nullptr) {
  testlib_::role = testlib_::validator;
  inf.file = stdin;
  inf.strict = true;
  testlib_::requireEnding();
}
inline void registerTestlibCmd(int argc, char **argv) { testlib_::registerJury(argc, argv, false); }
inline void registerInteraction(int argc, char **argv) {
  testlib_::registerJury(argc, argv, true);
  tout.open(argv[2]);
}
