#include "judge/programs/bare_class.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace referee::judge {

std::optional<std::string> missing_method(const SourceFile& source, const SourceTokens& tokens,
                                          const format::Signature& signature) {
  const auto& [class_name, method, parameters, result] = signature;
  const std::string lack = tokens.count({class_name}) == 0 ? "there is no class " + class_name
                           : tokens.count({method}) == 0
                               ? fmt::format("the class {} has no method {}", class_name, method)
                               : "";
  if (lack.empty()) return std::nullopt;
  return fmt::format(
      "{}: error: {}; the judge calls {}.{}({}), or else runs a program that reads its input\n",
      source.name, lack, class_name, method, fmt::join(parameters, ", "));
}

std::optional<std::string> uncalled_class(const SourceFile& source, SourceTokens::Syntax syntax) {
  const SourceTokens tokens(source.text, syntax);
  const bool is_program = syntax == SourceTokens::Syntax::python ? !only_defines_python(tokens)
                                                                 : tokens.count({"main"}) > 0;
  if (is_program || tokens.count({"class", "Solution"}) == 0) return std::nullopt;
  return source.name +
         ": error: the class Solution is not run, since this problem calls no method and wants a "
         "program that reads its input; name the problem as leetcode/ID, or give its rules a line "
         "such as 'method Solution.canWin(n)'\n";
}

bool ignores_main(const SourceTokens& tokens, const format::Signature& signature) {
  constexpr std::array kInputNames{
      "cin",  "wcin", "scanf", "stdin",    "getchar", "getchar_unlocked",
      "gets", "read", "mmap",  "ifstream", "console", "readln"};
  const bool may_read =
      tokens.count({".", "in"}) +
              tokens.count({"import", "static", "java", ".", "lang", ".", "System"}) >
          0 ||
      std::ranges::any_of(kInputNames, [&](const char* name) { return tokens.count({name}) > 0; });
  return signature.is_leetcode() && !may_read && tokens.count({"class", signature.class_name}) > 0;
}

bool reads_python_input(const SourceTokens& tokens) {
  // Code that tries a class out often has a variable of this name.
  const bool is_variable = tokens.count({"input", "="}) > 0 && tokens.count({"input", "("}) == 0;
  return (is_variable ? 0 : tokens.count({"input"})) + tokens.count({"stdin"}) +
             tokens.count({"fileinput"}) + tokens.count({"open", "(", "0"}) +
             tokens.count({"read", "(", "0"}) >
         0;
}

bool only_defines_python(const SourceTokens& tokens) {
  const bool prints = tokens.count({"print"}) + tokens.count({"stdout"}) > 0;
  return tokens.count({"def"}) > 0 && !prints && !reads_python_input(tokens);
}

}  // namespace referee::judge
