#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "codegen/harness.hpp"
#include "judge/programs/bare_class.hpp"
#include "judge/programs/languages.hpp"
#include "judge/programs/products.hpp"
#include "judge/programs/source_tokens.hpp"
#include "processes/executable.hpp"
#include "processes/tool.hpp"
#include "text/utf8.hpp"

namespace referee::judge {
namespace {

namespace fs = std::filesystem;

/// On one line, so that the source keeps its line numbers.
constexpr const char* kLeetCodeImports =
    "import java.io.*; import java.math.*; import java.util.*; import java.util.concurrent.*; "
    "import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.regex.*; "
    "import java.util.stream.*; import javafx.util.*; ";

/// LeetCode has this class of JavaFX, which a JDK lacks.
constexpr const char* kLeetCodePair = R"(package javafx.util;
public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
  public Pair(K key, V value) { super(key, value); }
  @Override public int hashCode() {
    return 31 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
  }
}
)";

struct JavaOutline {
  std::string package;
  std::size_t imports_start = 0;  ///< an offset in the text
  std::string public_class;
  /// The classes that have a main, named as the JVM does: Outer$Inner.
  std::vector<std::string> main_classes;
};

bool declares_java_type(const SourceTokens& tokens, std::size_t index) {
  const std::string_view word = tokens[index];
  if (word == "record") return tokens[index + 2] == "(" || tokens[index + 2] == "<";
  const bool is_class_literal = index > 0 && tokens[index - 1] == ".";
  return (word == "class" || word == "interface" || word == "enum") && !is_class_literal;
}

JavaOutline outline_java(std::string_view text) {
  const SourceTokens tokens(text, SourceTokens::Syntax::java);
  JavaOutline outline;
  std::vector<std::string> blocks;  // for each open brace, the class that it opens or nothing
  std::string declared;
  bool is_public = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view token = tokens[index];
    if (token == "{") {
      blocks.push_back(std::exchange(declared, ""));
    } else if (token == "}" && !blocks.empty()) {
      blocks.pop_back();
    } else if (token == "package" && blocks.empty()) {
      while (++index < tokens.size() && tokens[index] != ";") outline.package += tokens[index];
      if (index < tokens.size()) outline.imports_start = tokens[index].data() + 1 - text.data();
    } else if (token == "public" && blocks.empty()) {
      is_public = true;
    } else if (declares_java_type(tokens, index)) {
      declared = tokens[index + 1];
      if (std::exchange(is_public, false)) outline.public_class = declared;
      if (!blocks.empty()) declared = fmt::format("{}${}", blocks.back(), declared);
    } else if (tokens.has_at(index, {"void", "main", "("}) && !blocks.empty()) {
      outline.main_classes.push_back(blocks.back());
    }
  }
  return outline;
}

/// Where several classes have a main, the public one counts, then Main, then the first.
std::string chosen_main_class(const JavaOutline& outline) {
  for (const std::string& preferred : {outline.public_class, std::string("Main")}) {
    if (std::ranges::count(outline.main_classes, preferred) > 0) return preferred;
  }
  return outline.main_classes.front();
}

/// javac wants a file named after its public class. Stack traces show this name.
std::string java_file_name(const JavaOutline& outline, const SourceFile& source) {
  if (!outline.public_class.empty()) return outline.public_class + ".java";
  const std::string stem = source.absolute.stem();
  const bool is_plain =
      std::ranges::all_of(stem, [](unsigned char byte) { return byte >= ' ' && byte < 0x7F; });
  return (is_plain ? stem : "Main") + ".java";
}

/// javac refuses bytes that its encoding lacks, even in comments. Latin-1 lacks none.
const char* java_encoding(std::string_view text) {
  while (!text.empty()) {
    const text::Character character = text::first_character(text);
    if (!character.valid) return "ISO-8859-1";
    text.remove_prefix(character.length);
  }
  return "UTF-8";
}

/// A class path cannot hold a colon, nor anything but ASCII in some locales.
std::optional<fs::path> java_cache_folder() {
  auto cache = processes::program_cache_folder();
  const auto is_unfit = [](char byte) { return byte == ':' || (byte & 0x80) != 0; };
  if (cache && std::ranges::any_of(cache->native(), is_unfit)) return std::nullopt;
  return cache;
}

/// The JVM that came with the compiler can load what that writes.
processes::Tool jvm_beside(const processes::Tool& javac) {
  std::error_code ignored;
  const auto beside = processes::find_executable(
      fs::canonical(javac.words.front(), ignored).replace_filename("java"));
  return beside ? processes::Tool{{beside->string()}}
                : processes::Tool::find("the Java runtime", {"java"});
}

}  // namespace

std::vector<std::string> jvm_command(const std::string& java, std::uint64_t memory_limit) {
  const std::uint64_t megabytes = memory_limit >> 20;
  // A full heap, garbage included, and the JVM itself must fit in the allowance. With NewRatio=4 a
  // single array can have four fifths of the heap.
  const std::uint64_t heap = std::min<std::uint64_t>(megabytes + 96, 1 << 20);
  const std::uint64_t stack = std::clamp<std::uint64_t>(megabytes, 256, 1024);
  return {java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr",
          "-XX:NewRatio=4", "-Xms64m", fmt::format("-Xmx{}m", heap), fmt::format("-Xss{}m", stack),
          // Without a locale, older JVMs would read and print ASCII.
          "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-DONLINE_JUDGE=true"};
}

Program java_program(const Submission& submission) {
  const SourceFile& source = submission.source;
  const format::InputFormat& format = submission.format;
  const processes::Tool javac =
      processes::Tool::find("a Java compiler", {"javac"}, {.package = "default-jdk-headless"});
  const processes::Tool jvm = jvm_beside(javac);
  std::string text = format.signature ? without_plugin_tests(source.text) : source.text;
  const JavaOutline outline = outline_java(text);
  const SourceTokens tokens(text, SourceTokens::Syntax::java);
  const bool is_class =
      format.signature && (outline.main_classes.empty() || ignores_main(tokens, *format.signature));
  const bool is_leetcode = is_class && format.signature->is_leetcode();
  const bool has_main = !is_class && !outline.main_classes.empty();
  std::string harness;
  if (is_class) {
    if (auto missing = missing_method(source, tokens, *format.signature))
      return {.compile_errors = std::move(missing)};
    if (!outline.package.empty()) harness = fmt::format("package {};", outline.package);
    harness += codegen::java_harness(format);
  }
  if (is_leetcode) text.insert(outline.imports_start, kLeetCodeImports);

  const std::vector<std::string> flags{
      "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx1g",
      "-J-Xss64m", "-proc:none", "-encoding", java_encoding(text),
      // Otherwise the first + of strings costs every run some 30 ms.
      "-XDstringConcat=inline"};
  const processes::Compile compile = [&](const fs::path& sources, const fs::path& products) {
    const fs::path copy = sources / java_file_name(outline, source);
    const fs::path harness_file = sources / fmt::format("{}.java", codegen::kJavaHarnessClass);
    processes::save_file(copy, text);
    std::vector<std::string> arguments = flags;
    arguments.insert(arguments.end(), {"-cp", products, "-d", products, copy});
    if (!harness.empty()) {
      processes::save_file(harness_file, harness);
      arguments.push_back(harness_file);
    }
    if (is_leetcode) {
      arguments.push_back(sources / "javafx/util/Pair.java");
      processes::save_file(arguments.back(), kLeetCodePair);
    }
    const processes::Run run = javac.run(arguments);
    keep_warnings(with_all_replaced(run.errors, copy, source.name), products);
    auto complaint = processes::compiler_complaint(run);
    if (complaint) {
      complaint = with_all_replaced(*complaint, kLeetCodeImports, "");
      complaint = with_all_replaced(with_all_replaced(*complaint, copy, source.name), harness_file,
                                    "<referee's main>");
    } else if (!has_main && harness.empty()) {
      complaint = source.name + ": error: no class has a main method\n";
    }
    return complaint;
  };
  std::string key = javac.identity() + java_file_name(outline, source);
  for (const std::string& flag : flags) key += flag;
  const processes::Build build =
      processes::build_once(java_cache_folder(), key + text + harness, compile);
  std::vector<std::string> runtime = jvm_command(jvm.words.front(), submission.memory_limit);
  runtime.emplace_back("-cp");
  Program program = program_of(build, std::move(runtime), "");
  if (program.compile_errors) return program;
  const std::string main_class = has_main ? chosen_main_class(outline) : codegen::kJavaHarnessClass;
  program.command.push_back(outline.package.empty() ? main_class
                                                    : outline.package + '.' + main_class);
  return program;
}

}  // namespace referee::judge
