#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <string_view>

#include "codegen/harness.hpp"
#include "codegen/harness/reading.hpp"

namespace referee::codegen {
namespace {

// It follows the user's code, so it includes as little as it can: every header declares names that
// may be the user's too.
constexpr std::string_view kCppClassRuntime = R"(
#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

namespace referee_harness {

// A word, or a list.
struct Item {
  std::string word;
  std::vector<Item> items;
};

class Reader {
 public:
  explicit Reader(std::size_t field_count) : fields_(field_count) {}

  const Item& field(int index) const { return fields_[index]; }
  const Item& latest(int index) const { return fields_[index].items.back(); }
  static long long number(const Item& item) { return std::stoll(item.word); }
  static long long length(const Item& item) { return item.word.size() + item.items.size(); }

  void read_word(int index, long long length) {
    Item& item = place(index);
    if (length != 0 && has_word()) item.word = take_word();
  }
  void read_list(int index, long long length) {
    Item& list = place(index);
    while (length-- != 0 && has_word()) list.items.push_back({take_word(), {}});
  }
  void end_line() {
    while (next_ != EOF && next_ != '\n') next_ = std::getchar();
    next_ = std::getchar();
  }
  void repeat(long long rows) { rows_left_ = rows; }
  bool next_row() { return in_rows_ = rows_left_-- != 0 && next_ != EOF; }

 private:
  Item& place(int index) { return in_rows_ ? fields_[index].items.emplace_back() : fields_[index]; }
  bool has_word() {
    while (next_ != EOF && next_ != '\n' && next_ <= ' ') next_ = std::getchar();
    return next_ > ' ';
  }
  std::string take_word() {
    std::string word;
    for (; next_ > ' '; next_ = std::getchar()) word += static_cast<char>(next_);
    return word;
  }

  std::vector<Item> fields_;
  int next_ = std::getchar();
  long long rows_left_ = 0;
  bool in_rows_ = false;
};

template <class Type>
Type converted(const Item& item) {
  if constexpr (std::is_same_v<Type, char>) {
    return item.word.at(0);
  } else if constexpr (!std::is_class_v<Type>) {
    return static_cast<Type>(std::stoll(item.word));
  } else if constexpr (std::is_same_v<Type, std::string_view>) {
    return *new std::string(referee_harness::converted<std::string>(item));
  } else {
    using Part = typename Type::value_type;
    Type list;
    for (const char each : item.word)
      list.push_back(referee_harness::converted<Part>({std::string(1, each), {}}));
    for (const Item& each : item.items) list.push_back(referee_harness::converted<Part>(each));
    return list;
  }
}

// Becomes whatever type the method declares.
struct Argument {
  const Item& item;

  template <class Type>
  operator Type&() const {
    using Plain = std::remove_const_t<Type>;
    return *new Plain(referee_harness::converted<Plain>(item));
  }
};

// The site's usual types come first, since they tell overloads apart.
template <class... Usual, class Method, class... Items>
auto call(Method method, const Items&... items) {
  if constexpr (std::is_invocable_v<Method, Usual&...>) {
    return method(*new Usual(referee_harness::converted<Usual>(items))...);
  } else if constexpr (std::is_invocable_v<Method, Usual&&...>) {
    return method(referee_harness::converted<Usual>(items)...);
  } else {
    static_assert(std::is_invocable_v<Method, decltype(Argument{items})...>,
                  "the method must be public, and take the judge's arguments");
    return method(Argument{items}...);
  }
}

template <class Type>
std::string printed(const Type& value) {
  if constexpr (std::is_same_v<Type, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<Type, char>) {
    return std::string(1, value);
  } else if constexpr (std::is_pointer_v<Type>) {
    return value;
  } else if constexpr (!std::is_class_v<Type>) {
    return std::to_string(static_cast<long long>(value));
  } else {
    using Part = typename Type::value_type;
    std::string text;
    for (const auto& each : value) {
      if (!text.empty() && !std::is_same_v<Part, char>) text += ' ';
      text += referee_harness::printed<Part>(each);
    }
    return text;
  }
}

#ifdef __linux__
int copy_descriptor(int from, int to) __asm__("dup2");

std::FILE* take_standard_output() {
  const int spare = 63;
  copy_descriptor(1, spare);
  copy_descriptor(2, 1);
  return ::fdopen(spare, "w");
}
#else
std::FILE* take_standard_output() { return stdout; }
#endif

}  // namespace referee_harness
)";

/// The sites pass an `int` wherever the limits allow.
bool is_site_int(const format::Range& limits) {
  return limits.low.is_constant() && limits.high.is_constant() && limits.low.in({}) >= INT32_MIN &&
         limits.high.in({}) <= INT32_MAX;
}

std::string usual_cpp_type(rules::Type type, const format::Range& limits) {
  if (type == rules::Type::text) return "std::string";
  if (type.is_list()) return fmt::format("std::vector<{}>", usual_cpp_type(type.item(), limits));
  if (type == rules::Type::character) return "char";
  return is_site_int(limits) ? "int" : "long long";
}

}  // namespace

std::string cpp_harness(const format::InputFormat& format) {
  const format::Signature& signature = format.signature.value();
  std::vector<std::string> types;
  std::string arguments;
  for (const std::size_t index : argument_fields(format)) {
    types.push_back(usual_cpp_type(format.fields[index].type(), format.fields[index].limits));
    arguments += fmt::format(", reader.field({})", index);
  }
  // The object is static because classes often hold large arrays.
  return fmt::format(
      R"({runtime}
int main() {{
  referee_harness::Reader reader({fields});
{reading}  std::FILE* const results = referee_harness::take_standard_output();
  static ::{class_name} solution;
  const auto method = [](auto&&... given)
      -> decltype(solution.{method}(static_cast<decltype(given)>(given)...)) {{
    return solution.{method}(static_cast<decltype(given)>(given)...);
  }};
  const {result} result = referee_harness::call<{types}>(method{arguments});
  std::fprintf(results, "%s\n", referee_harness::printed(result).c_str());
}}
)",
      fmt::arg("runtime", kCppClassRuntime), fmt::arg("fields", format.fields.size()),
      fmt::arg("reading", harness_reading(format, kBracedSyntax)),
      fmt::arg("class_name", signature.class_name), fmt::arg("method", signature.method),
      fmt::arg("result", signature.result == rules::Type::condition ? "bool"
                         : signature.result == rules::Type::integer ? "long long"
                                                                    : "auto"),
      fmt::arg("types", fmt::to_string(fmt::join(types, ", "))), fmt::arg("arguments", arguments));
}

}  // namespace referee::codegen
