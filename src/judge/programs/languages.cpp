#include "judge/programs/languages.hpp"

#include <fmt/format.h>

#include "judge/programs/products.hpp"
#include "processes/tool.hpp"

namespace referee::judge {
namespace {

namespace fs = std::filesystem;
using processes::Tool;
using Words = std::vector<std::string>;

/// For an interpreter or a virtual machine, and their larger objects.
constexpr std::uint64_t kRuntimeBytes = std::uint64_t{192} << 20;
constexpr Allowance kForMachine{3, 1, kRuntimeBytes};

/// A language whose source is one file. `copy` and `product` are names in folders of their own.
struct OneFile {
  Tool compiler;
  std::string copy;
  std::string product;
  /// The compiler's arguments, from the paths of the two.
  std::function<Words(const std::string& copy, const std::string& product)> arguments;
  /// What the product's path follows in the command.
  Words runtime;
};

Program built(const SourceFile& source, const OneFile& recipe) {
  const processes::Compile compile = [&](const fs::path& sources, const fs::path& products) {
    const fs::path copy = (recipe.product == recipe.copy ? products : sources) / recipe.copy;
    processes::save_file(copy, source.text);
    const processes::Run run =
        recipe.compiler.run(recipe.arguments(copy, products / recipe.product));
    std::optional<std::string> complaint = processes::compiler_complaint(run);
    if (complaint) complaint = with_all_replaced(*complaint, copy, source.name);
    keep_warnings(with_all_replaced(run.errors, copy, source.name), products);
    return complaint;
  };
  std::string key = recipe.compiler.identity() + source.name;
  for (const std::string& word : recipe.arguments(recipe.copy, recipe.product)) key += ' ' + word;
  return program_of(
      processes::build_once(processes::program_cache_folder(), key + '\n' + source.text, compile),
      recipe.runtime, recipe.product);
}

Program rust_program(const Submission& submission) {
  const std::string edition = submission.options.standard.value_or("2021");
  return built(submission.source,
               {Tool::find("a Rust compiler", {"rustc"}), "solution.rs", "solution",
                [&](const std::string& copy, const std::string& product) {
                  return Words{
                      "--edition=" + edition, "-O", "--cfg", "online_judge", "-o", product, copy};
                }});
}

Program go_program(const Submission& submission) {
  return built(submission.source,
               {Tool::find("a Go compiler", {"go"}, {.package = "golang-go"}), "solution.go",
                "solution", [](const std::string& copy, const std::string& product) {
                  return Words{"build", "-o", product, copy};
                }});
}

Program kotlin_program(const Submission& submission) {
  const Tool compiler = Tool::find("a Kotlin compiler", {"kotlinc"}, {.package = "kotlin"});
  const Tool java = Tool::find("the Java runtime", {"java"}, {.package = "default-jre-headless"});
  Words runtime = jvm_command(java.words.front(), submission.memory_limit);
  runtime.emplace_back("-jar");
  return built(submission.source, {compiler, "solution.kt", "solution.jar",
                                   [](const std::string& copy, const std::string& product) {
                                     return Words{copy, "-include-runtime", "-d", product};
                                   },
                                   runtime});
}

Program javascript_program(const Submission& submission) {
  const Tool node = Tool::find("Node.js", {"node", "nodejs"}, {.package = "nodejs"});
  // With plain .js, a package.json above the cache would decide what kind of script it is.
  const std::string name =
      submission.source.absolute.extension() == ".mjs" ? "solution.mjs" : "solution.cjs";
  const std::uint64_t megabytes = std::min<std::uint64_t>(submission.memory_limit >> 20, 1 << 20);
  // Its stack must fit in the process's, which is the memory limit.
  return built(submission.source,
               {node,
                name,
                name,
                [](const std::string& copy, const std::string&) { return Words{"--check", copy}; },
                {node.words.front(), fmt::format("--max-old-space-size={}", megabytes + 96),
                 fmt::format("--stack-size={}", std::min<std::uint64_t>(megabytes, 256) * 1024)}});
}

}  // namespace

std::span<const Language> languages() {
  using Syntax = SourceTokens::Syntax;
  constexpr std::string_view kFullJvm = "java.lang.OutOfMemoryError";
  static const std::vector<Language> all{
      {.name = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .prepare = cpp_program,
       .class_syntax = Syntax::cpp,
       .has_standards = true,
       .has_sanitizers = true},
      {.name = "C",
       .extensions = {".c"},
       .prepare = c_program,
       .class_syntax = Syntax::cpp,
       .has_standards = true,
       .has_sanitizers = true},
      {"Python",
       {".py", ".py3"},
       {"python", "pypy"},
       python_program,
       {10, 0, kRuntimeBytes},
       "",
       Syntax::python},
      {"Java", {".java"}, {"java"}, java_program, kForMachine, kFullJvm, Syntax::java},
      {"Kotlin", {".kt"}, {"kotlin"}, kotlin_program, kForMachine, kFullJvm},
      {.name = "Rust", .extensions = {".rs"}, .prepare = rust_program, .has_standards = true},
      {"Go", {".go"}, {}, go_program},
      {"JavaScript",
       {".js", ".cjs", ".mjs"},
       {"node", "nodejs"},
       javascript_program,
       kForMachine,
       "heap out of memory"}};
  return all;
}

std::vector<std::string> interpreter_words(std::string_view script) {
  if (!script.starts_with("#!")) return {};
  return processes::split_at_spaces(script.substr(2, script.find('\n') - 2));
}

std::string started_by(const std::vector<std::string>& command) {
  for (const std::string& word : command) {
    const bool is_setting = word != command.front() && word.find('=') != std::string::npos;
    if (fs::path(word).filename() != "env" && !word.starts_with('-') && !is_setting) return word;
  }
  return "";
}

}  // namespace referee::judge
