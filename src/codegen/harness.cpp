#include "codegen/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace referee::codegen {
namespace {

/// How a language reads each kind of field. {0} is the variable and {1} a sheet's count of rows.
struct FieldReaders {
  std::string_view narrow_integer;
  std::string_view wide_integer;
  std::string_view sheet;
};

/// Variables are numbered, as a field's name may mean something else in the language.
std::string harness_variable(const format::InputFormat& format, const std::string& name) {
  const auto field = std::ranges::find(format.fields, name, &format::Field::name);
  if (field == format.fields.end()) throw std::logic_error("a harness has no field " + name);
  return fmt::format("field{}", field - format.fields.begin());
}

/// TopCoder passes an `int` wherever the limits allow.
bool is_topcoder_int(const format::Range& limits) {
  return limits.low.is_constant() && limits.high.is_constant() && limits.low.in({}) >= INT32_MIN &&
         limits.high.in({}) <= INT32_MAX;
}

std::string harness_reading(const format::InputFormat& format, const FieldReaders& readers) {
  std::string code;
  for (const format::Field& field : format.fields) {
    const std::string variable = harness_variable(format, field.name);
    if (field.is_integer()) {
      const bool narrow = is_topcoder_int(field.limits);
      code += fmt::format(fmt::runtime(narrow ? readers.narrow_integer : readers.wide_integer),
                          variable);
    } else if (field.shape == format::Shape::sheet) {
      code += fmt::format(fmt::runtime(readers.sheet), variable,
                          harness_variable(format, field.length.text()));
    } else {
      throw std::logic_error("a harness cannot read the field " + field.name);
    }
  }
  return code;
}

/// `method(field0, field1)`.
std::string harness_call(const format::InputFormat& format) {
  std::string arguments;
  for (const std::string& parameter : format.signature.value().parameters) {
    if (!arguments.empty()) arguments += ", ";
    arguments += harness_variable(format, parameter);
  }
  return fmt::format("{}({})", format.signature->method, arguments);
}

}  // namespace

std::string cpp_harness(const format::InputFormat& format) {
  constexpr FieldReaders kReaders{
      .narrow_integer = "  int {0} = 0;\n  if (std::scanf(\"%d\", &{0}) != 1) return 1;\n",
      .wide_integer = "  long long {0} = 0;\n  if (std::scanf(\"%lld\", &{0}) != 1) return 1;\n",
      .sheet = R"(  std::vector<std::string> {0}({1});
  for (std::string& row : {0}) {{
    int next = std::getchar();
    while (next >= 0 && next <= ' ') next = std::getchar();
    for (; next > ' '; next = std::getchar()) row += static_cast<char>(next);
  }}
)"};
  // The object is static because classes often hold large arrays.
  return fmt::format(R"(
#include <cstdio>
#include <string>
#include <vector>

int main() {{
{}  static {} referee_solution;
  const long long result = referee_solution.{};
  std::printf("%lld\n", result);
}}
)",
                     harness_reading(format, kReaders), format.signature.value().class_name,
                     harness_call(format));
}

std::string java_harness(const format::InputFormat& format) {
  constexpr FieldReaders kReaders{
      .narrow_integer = "    int {0} = Integer.parseInt(words.nextToken());\n",
      .wide_integer = "    long {0} = Long.parseLong(words.nextToken());\n",
      .sheet = R"(    String[] {0} = new String[(int) {1}];
    for (int row = 0; row < {0}.length; ++row) {0}[row] = words.nextToken();
)"};
  return fmt::format(R"(
public class {} {{
  public static void main(String[] arguments) throws Throwable {{
    StringBuilder input = new StringBuilder();
    for (int next = System.in.read(); next >= 0; next = System.in.read()) input.append((char) next);
    java.util.StringTokenizer words = new java.util.StringTokenizer(input.toString());
{}    long result = new {}().{};
    System.out.println(result);
  }}
}}
)",
                     kJavaHarnessClass, harness_reading(format, kReaders),
                     format.signature.value().class_name, harness_call(format));
}

std::string python_harness(const format::InputFormat& format) {
  constexpr std::string_view kInteger = "    {0} = int(next(words))\n";
  constexpr FieldReaders kReaders{.narrow_integer = kInteger,
                                  .wide_integer = kInteger,
                                  .sheet = "    {0} = tuple(next(words) for _ in range({1}))\n"};
  // The solution may have given the built-in names other meanings.
  return fmt::format(R"(

def _referee_main():
    import sys
    from builtins import int, iter, next, print, range, tuple
    words = iter(sys.stdin.read().split())
{}    print({}().{})


_referee_main()
)",
                     harness_reading(format, kReaders), format.signature.value().class_name,
                     harness_call(format));
}

}  // namespace referee::codegen
