#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>

#include "codegen/cpp_text.hpp"
#include "codegen/harness.hpp"
#include "judge/programs/bare_class.hpp"
#include "judge/programs/languages.hpp"
#include "judge/programs/products.hpp"
#include "judge/programs/source_tokens.hpp"
#include "processes/tool.hpp"
#include "text/display.hpp"

namespace referee::judge {
namespace {

namespace fs = std::filesystem;

/// The rest of each line that starts with `#directive`, whether or not the compiler will reach it.
std::vector<std::string_view> directive_operands(std::string_view text,
                                                 std::string_view directive) {
  std::vector<std::string_view> operands;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string_view line = text.substr(start, end - start);
    start = end + 1;
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    const auto take = [&line](std::string_view word) {
      line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
      const bool is_next = line.starts_with(word);
      if (is_next) line.remove_prefix(word.size());
      return is_next;
    };
    if (take("#") && take(directive) && take("")) operands.push_back(line);
  }
  return operands;
}

/// The text of each file that an #include leads to, other than the system's own.
class LocalHeaders {
 public:
  LocalHeaders(const SourceFile& source, const processes::Tool& compiler) {
    search_path_.push_back(source.absolute.parent_path());
    for (std::size_t word = 1; word < compiler.words.size(); ++word) {
      if (compiler.words[word].starts_with("-I")) {
        search_path_.emplace_back(compiler.words[word].substr(2));
      } else if (compiler.words[word - 1] == "-I") {
        search_path_.emplace_back(compiler.words[word]);
      }
    }
    for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
      const char* const setting = std::getenv(variable);
      for (std::string_view rest = setting != nullptr ? setting : ""; !rest.empty();) {
        const std::size_t end = std::min(rest.find(':'), rest.size());
        search_path_.emplace_back(rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
      }
    }
    add_included_by(source.text, search_path_.front());
  }

  [[nodiscard]] const std::map<fs::path, std::string>& texts() const { return texts_; }

 private:
  void add_included_by(std::string_view text, const fs::path& folder) {
    for (const std::string_view operand : directive_operands(text, "include")) {
      if (operand.empty()) continue;
      const std::string_view name = operand.substr(1, operand.find_first_of("\">", 1) - 1);
      add(folder / name);
      for (const fs::path& searched : search_path_) add(searched / name);
    }
  }

  void add(const fs::path& candidate) {
    std::error_code missing;
    const fs::path path = fs::canonical(candidate, missing);
    if (missing || texts_.contains(path)) return;
    const std::string& text = texts_[path] = processes::file_start(path, kLongestSource);
    add_included_by(text, candidate.parent_path());
  }

  std::vector<fs::path> search_path_;
  std::map<fs::path, std::string> texts_;
};

/// Keeps macros such as `#define int long long` out of the harness.
std::string macros_undone(std::string_view text) {
  std::string undone;
  for (const std::string_view operand : directive_operands(text, "define")) {
    const std::string_view name = SourceTokens(operand, SourceTokens::Syntax::cpp)[0];
    // Those that configure the library must stay as they are.
    const bool is_own =
        !name.empty() && (std::isalpha(static_cast<unsigned char>(name.front())) != 0);
    if (is_own) undone += fmt::format("#undef {}\n", name);
  }
  return undone;
}

bool defines_main(std::string_view preprocessed) {
  const SourceTokens tokens(preprocessed, SourceTokens::Syntax::cpp);
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    depth += (tokens[index] == "{" ? 1 : 0) - (tokens[index] == "}" ? 1 : 0);
    if (depth == 0 && tokens.has_at(index, {"main", "("})) return true;
  }
  return false;
}

struct Dialect {
  processes::Tool compiler;
  std::string extension;
  std::string standard;
  /// Tried in turn for a hint, if the source does not compile.
  std::vector<std::string> older_standards;
  bool sanitizes = false;
  /// Comes before the source.
  std::string preamble;
};

// Judges do not mind leaks.
constexpr const char* kSanitizerSettings = R"(#ifdef __cplusplus
extern "C"
#endif
const char* __asan_default_options(void) { return "detect_leaks=0:handle_abort=1"; }
)";

/// The headers that TopCoder's old compiler brought in with any other.
constexpr const char* kTopCoderIncludes = R"(#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>
)";

constexpr const char* kLeetCodeIncludes = R"(#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <ranges>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
using namespace std;
)";

/// What goes around a source that turns out to have no main.
struct ClassWrapping {
  std::string before;
  std::string after;
  /// Why there is no harness to go after it, which matters only if one is needed.
  std::optional<text::InputError> obstacle;
};

ClassWrapping wrapping_for(const format::InputFormat& format) {
  try {
    return {format.signature.value().is_leetcode() ? kLeetCodeIncludes : "",
            codegen::cpp_harness(format)};
  } catch (const text::InputError& error) {
    return {.obstacle = error};
  }
}

std::string hint_at_older_standard(const Dialect& dialect, const fs::path& copy) {
  for (const std::string& standard : dialect.older_standards) {
    // It links, since a missing main or library is no matter of standards.
    const processes::Run run = dialect.compiler.run(
        {"-std=" + standard, "-O0", copy, "-o", copy.string() + ".out", "-lm"});
    if (!processes::compiler_complaint(run))
      return fmt::format("hint: it compiles with --std {}, as an older judge may\n", standard);
  }
  return "";
}

Program native_program(const SourceFile& source, Dialect dialect,
                       const format::InputFormat* with_class = nullptr) {
  const LocalHeaders headers(source, dialect.compiler);
  // Flags that came with the compiler's name go last, so that they win.
  std::vector<std::string>& words = dialect.compiler.words;
  const auto own_flags =
      std::ranges::find_if(words, [](const std::string& word) { return word.starts_with('-'); });
  const auto has_flag = [&](std::string_view start) {
    return std::ranges::any_of(words,
                               [&](const std::string& word) { return word.starts_with(start); });
  };
  const bool is_sanitized = dialect.sanitizes || has_flag("-fsanitize=");
  if (has_flag("-std=")) dialect.older_standards.clear();
  const std::string folder = source.absolute.parent_path();
  std::vector<std::string> flags{"-std=" + dialect.standard,
                                 "-O2",
                                 "-DONLINE_JUDGE",
                                 "-pthread",
                                 "-iquote",
                                 folder,
                                 "-idirafter",
                                 folder};
  if (!has_flag("-Werror"))
    flags.insert(flags.end(), {"-Wformat", "-Wreturn-type", "-Wuninitialized"});
  if (dialect.sanitizes)
    flags.insert(flags.end(), {"-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"});
  if (is_sanitized) flags.insert(flags.end(), {"-O1", "-g", "-fno-sanitize-recover=all"});
  words.insert(own_flags, flags.begin(), flags.end());

  // The compiler reads a copy, so no name of the user's can pass for an option.
  const std::string text =
      fmt::format("{}{}#line 1 {}\n{}\n\n", is_sanitized ? kSanitizerSettings : "",
                  dialect.preamble, codegen::string_literal(source.name), source.text);
  std::string key = dialect.compiler.identity() + text;
  std::string undone = macros_undone(source.text);
  for (const auto& [path, header] : headers.texts()) {
    key += fmt::format("{} {}\n{}", path.string(), header.size(), header);
    undone += macros_undone(header);
  }
  ClassWrapping wrapping = with_class != nullptr ? wrapping_for(*with_class) : ClassWrapping();
  const bool is_leftover =
      with_class != nullptr && ignores_main(SourceTokens(source.text, SourceTokens::Syntax::cpp),
                                            with_class->signature.value());
  if (is_leftover) {
    wrapping.before += "#define main referee_unused_main\n";
    undone += "#undef main\n";
  }
  wrapping.after = undone + "#line 1 \"<referee's main>\"\n" + wrapping.after;

  const processes::Compile compile = [&](const fs::path& sources, const fs::path& products) {
    const fs::path copy = sources / ("referee-solution" + dialect.extension);
    processes::save_file(copy, text);
    if (with_class != nullptr) {
      // Only the preprocessor knows whether a main under #ifdef counts.
      const processes::Run preprocessed = dialect.compiler.run({"-E", copy});
      auto complaint = processes::compiler_complaint(preprocessed);
      if (complaint) return complaint;
      if (is_leftover || !defines_main(preprocessed.output)) {
        const SourceTokens tokens(preprocessed.output, SourceTokens::Syntax::cpp);
        complaint = missing_method(source, tokens, with_class->signature.value());
        if (complaint) return complaint;
        if (wrapping.obstacle) throw text::InputError(*wrapping.obstacle);
        processes::save_file(copy, wrapping.before + text + wrapping.after);
      }
    }
    const processes::Run run = dialect.compiler.run({copy, "-o", products / "solution", "-lm"});
    keep_warnings(run.errors, products);
    auto complaint = processes::compiler_complaint(run);
    if (complaint && run.end == processes::Run::End::exited)
      complaint = hint_at_older_standard(dialect, copy) + *complaint;
    return complaint;
  };
  Program program =
      program_of(processes::build_once(processes::program_cache_folder(),
                                       key + wrapping.before + wrapping.after, compile),
                 {}, "solution");
  if (is_sanitized) program.sanitized = source.name;
  return program;
}

/// `family` is "c" or "c++". A bare year is of that family.
void take_options(const BuildOptions& options, const std::string& family, Dialect& dialect) {
  dialect.sanitizes = options.sanitizes;
  if (!options.standard) return;
  const std::string& asked = *options.standard;
  const std::string year = asked.substr(std::max<std::size_t>(asked.size(), 2) - 2);
  const std::string start = asked.substr(0, asked.size() - year.size());
  const std::string extended = "gnu" + family.substr(1);
  if (year.size() < 2 || std::isdigit(static_cast<unsigned char>(year[0])) == 0 ||
      (!start.empty() && start != family && start != extended)) {
    throw text::InputError(fmt::format("found {}, expected a standard for --std, such as {}11",
                                       text::quote(asked), family));
  }
  dialect.standard = (start.empty() ? extended : start) + year;
  dialect.older_standards.clear();
}

}  // namespace

Program cpp_program(const Submission& submission) {
  const format::InputFormat& format = submission.format;
  const bool is_leetcode = format.signature && format.signature->is_leetcode();
  Dialect cpp{processes::cpp_compiler(), ".cpp", is_leetcode ? "gnu++2b" : "gnu++20"};
  if (!format.signature) cpp.older_standards = {"gnu++17", "gnu++14", "gnu++11", "gnu++98"};
  take_options(submission.options, "c++", cpp);
  if (!format.signature) return native_program(submission.source, cpp);
  SourceFile submitted = submission.source;
  submitted.text = without_plugin_tests(submitted.text);
  Program program = native_program(submitted, cpp, &format);
  if (is_leetcode || !program.compile_errors) return program;
  // Only as a second try, since they take names such as y1 that a class may have for its own.
  cpp.preamble = kTopCoderIncludes;
  Program with_includes = native_program(submitted, cpp, &format);
  return with_includes.compile_errors ? program : with_includes;
}

Program c_program(const Submission& submission) {
  Dialect c{processes::Tool::find("a C compiler", {"gcc", "cc", "clang"}, {.variable = "CC"}),
            ".c",
            "gnu17",
            {"gnu89"}};
  take_options(submission.options, "c", c);
  return native_program(submission.source, c);
}

}  // namespace referee::judge
