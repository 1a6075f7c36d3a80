#include "codegen/support.hpp"

#include <array>

namespace referee::codegen {
namespace {

struct Function {
  std::string_view name;
  /// `$` stands for the integer type and `@` for the function's name.
  std::string_view text;
};

// Outside its domain each function but the two divisions gives some harmless value, because a
// table also holds positions that play never reaches.
constexpr auto kFunctions = std::to_array<Function>({
    {"read", R"(bool @(long long& value) { return std::scanf("%lld", &value) == 1; }
)"},
    {"read_wide", R"(bool read(Wide& value) {
char text[64];
if (std::scanf("%63s", text) != 1) return false;
const int sign = text[0] == '-' ? -1 : 1;
value = 0;
for (const char* digit = text; *digit != 0; ++digit) {
if (*digit >= '0') value = 10 * value + sign * (*digit - '0');
}
return true;
}
)"},
    {"read_list", R"(template <class Integer>
bool @(std::vector<Integer>& values, long long length) {
values.resize(length > 0 ? length : 0);
for (Integer& value : values) {
if (!read(value)) return false;
}
return true;
}
)"},
    {"is_zero", R"(template <class Integer>
bool @(const std::vector<Integer>& values) {
return std::all_of(values.begin(), values.end(), [](Integer value) { return value == 0; });
}
)"},
    {"contains", R"(template <class Integer, class Wanted>
bool @(const std::vector<Integer>& values, Wanted wanted) {
return std::find(values.begin(), values.end(), wanted) != values.end();
}
)"},
    {"floor_div", R"(// Rounds down, where / rounds toward zero.
$ @($ a, $ b) {
return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
)"},
    {"floor_mod", R"(// Has the sign of b, where % has that of a.
$ @($ a, $ b) {
return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}
)"},
    {"power", R"($ @($ base, $ exponent) {
$ result = 1;
for (; exponent > 0; exponent /= 2) {
if (exponent % 2 == 1) result *= base;
if (exponent > 1) base *= base;
}
return result;
}
)"},
    {"shift_right", R"($ @($ value, $ places) {
const int most = 8 * sizeof(value) - 1;
return places < 0 ? value : value >> (places < most ? places : most);
}
)"},
    {"absolute", R"($ @($ value) { return value < 0 ? -value : value; }
)"},
    {"gcd", R"($ @($ a, $ b) {
while (b != 0) {
const $ rest = a % b;
a = b;
b = rest;
}
return a < 0 ? -a : a;
}
)"},
    {"isqrt", R"(// The largest r with r * r <= n, by Newton's method in exact integers.
$ @($ n) {
if (n < 1) return 0;
$ root = 1;
for ($ rest = n; rest > 0; rest /= 4) root *= 2;
while (root > n / root) root = (root + n / root) / 2;
return root;
}
)"},
    {"ilog", R"(// The largest k such that the k-th power of the base is at most n.
$ @($ base, $ n) {
int k = 0;
for (; base > 1 && n >= base; n /= base) ++k;
return k;
}
)"},
    {"popcount", R"($ @($ n) {
int ones = 0;
for (; n > 0; n &= n - 1) ++ones;
return ones;
}
)"},
    {"bit_length", R"($ @($ n) {
int length = 0;
for (; n > 0; n /= 2) ++length;
return length;
}
)"},
    {"is_prime", R"(// Miller-Rabin. These twelve bases decide every number of 64 bits.
bool @(long long n) {
if (n < 2) return false;
const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
for (const int base : bases) {
if (n % base == 0) return n == base;
}
long long odd = n - 1;
while (odd % 2 == 0) odd /= 2;
for (const int base : bases) {
Wide x = 1;
Wide square = base;
for (long long rest = odd; rest > 0; rest /= 2, square = square * square % n) {
if (rest % 2 == 1) x = x * square % n;
}
if (x == 1) continue;
for (long long exponent = odd; exponent < (n - 1) / 2 && x != n - 1; exponent *= 2) x = x * x % n;
if (x != n - 1) return false;
}
return true;
}
)"},
    {"divisors", R"(std::vector<$> @($ n) {
std::vector<$> found;
for ($ d = 1; d <= n / d; ++d) {
if (n % d != 0) continue;
found.push_back(d);
if (d != n / d) found.push_back(n / d);
}
std::sort(found.begin(), found.end());
return found;
}
)"},
    {"digits", R"(// The distinct decimal digits.
std::vector<long long> @($ n) {
int present = n == 0 ? 1 : 0;
for (; n > 0; n /= 10) present |= 1 << (n % 10);
std::vector<long long> found;
for (int digit = 0; digit < 10; ++digit) {
if ((present >> digit) % 2 == 1) found.push_back(digit);
}
return found;
}
)"},
    {"primes", R"(std::vector<$> @($ n) {
static std::vector<$> found;
static $ sieved = 1;
if (n > sieved) {
sieved = std::max(n, 2 * sieved);
found.clear();
std::vector<bool> is_composite(sieved + 1);
for ($ p = 2; p <= sieved; ++p) {
if (is_composite[p]) continue;
found.push_back(p);
for ($ multiple = 2 * p; multiple <= sieved; multiple += p) is_composite[multiple] = true;
}
}
return {found.begin(), std::upper_bound(found.begin(), found.end(), n)};
}
)"},
    {"prime_factors", R"(// With repeats.
std::vector<$> @($ n) {
std::vector<$> found;
for ($ p = 2; p <= n / p; ++p) {
for (; n % p == 0; n /= p) found.push_back(p);
}
if (n > 1) found.push_back(n);
return found;
}
)"},
    {"powers", R"(// The powers of the base from 1 up to n.
std::vector<$> @($ base, $ n) {
std::vector<$> found;
for ($ each = 1; each <= n; each *= base) {
found.push_back(each);
if (base < 2 || each > n / base) break;
}
return found;
}
)"},
    {"mark", R"(// For each Grundy value, the last position, by count, that had a move to it.
std::vector<long long> marked_in;
long long marking = 0;

void @(std::size_t value) {
if (value >= marked_in.size()) marked_in.resize(2 * value + 1);
marked_in[value] = marking;
}

int least_unmarked() {
std::size_t value = 0;
while (value < marked_in.size() && marked_in[value] == marking) ++value;
return static_cast<int>(value);
}
)"},
    {"join",
     R"(// A negative value settles the whole sum. -1: a move wins at once. Below that the game is over,
// lost by the player to move if the value is even; the earliest ending has the lowest value.
const int kWinsAtOnce = -1;

int @(int a, int b) { return a < 0 || b < 0 ? std::min(a, b) : a ^ b; }
)"},
});

std::string name_at(std::string_view function, bool is_wide) {
  return std::string(function) + (is_wide ? "128" : "");
}

}  // namespace

const char* type_name(Width width) {
  return width == Width::wide ? "Wide" : "long long";
}

std::string Support::use(std::string_view function, Width width) {
  used_.emplace(function, width == Width::wide);
  return name_at(function, width == Width::wide);
}

std::string Support::definitions() const {
  std::string code;
  for (const auto& [name, text] : kFunctions) {
    for (const Width width : {Width::narrow, Width::wide}) {
      if (!used_.contains({std::string(name), width == Width::wide})) continue;
      for (const char character : text) {
        code += character == '$'   ? type_name(width)
                : character == '@' ? name_at(name, width == Width::wide)
                                   : std::string(1, character);
      }
      code += '\n';
    }
  }
  return code;
}

}  // namespace referee::codegen
