#include <fmt/format.h>

#include "codegen/harness.hpp"
#include "judge/programs/bare_class.hpp"
#include "judge/programs/languages.hpp"
#include "judge/programs/source_tokens.hpp"
#include "processes/executable.hpp"
#include "processes/launcher.hpp"
#include "processes/tool.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::judge {
namespace {

constexpr int kPythonSyntaxError = 65;

/// Takes the file's name and the exit code for an error, and the source on standard input.
/// It prints the interpreter's own path, because a shim such as pyenv's costs 0.1 s a run.
constexpr const char* kPythonSyntaxCheck = R"(
import os, sys
try:
    compile(sys.stdin.buffer.read(), sys.argv[1], "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    import traceback
    sys.stderr.write("".join(traceback.format_exception_only(type(error), error)))
    sys.exit(int(sys.argv[2]))
sys.stdout.buffer.write(os.fsencode(sys.executable or ""))
)";

/// Runs a copy as if it were the user's file. It takes the copy and that file.
constexpr const char* kPythonCopyRunner = R"(
def _referee_load():
    import os, sys
    copy, original = sys.argv[1:3]
    del sys.argv[:2]
    sys.path[:] = [os.path.dirname(original)] + [folder for folder in sys.path if folder]
    globals().update(__file__=original)
    with open(copy, "rb") as file:
        return compile(file.read(), original, "exec")
exec(_referee_load())
)";

/// Python has no main to look for. A file that has the class is a program of its own if it both
/// reads input and uses the class. One that lacks it is, unless it only defines things.
bool is_bare_python_class(const SourceTokens& tokens, const format::Signature& signature) {
  if (tokens.count({"class", signature.class_name}) == 0) return only_defines_python(tokens);
  // In `Class.helper` the class may only be speaking of itself.
  const std::string& name = signature.class_name;
  const bool uses_class =
      tokens.count({name, "(", ")"}) > tokens.count({"class", name, "(", ")"}) ||
      tokens.count({name, ".", signature.method}) > 0;
  return !(reads_python_input(tokens) && uses_class);
}

/// A `#!` line chooses PyPy or a Python 3. Contest files often name a plain `python` that is not
/// there.
processes::Tool interpreter_for(const SourceFile& source) {
  const std::filesystem::path named = started_by(interpreter_words(source.text));
  const std::string name = named.filename();
  const bool is_pypy = name.starts_with("pypy");
  if (name.starts_with("pypy3") || name.starts_with("python3")) {
    for (const std::filesystem::path& each : {named, named.filename()}) {
      if (const auto found = processes::find_executable(each)) return {{found->string()}};
    }
  }
  return is_pypy ? processes::Tool::find("PyPy, which the #! line asks for", {"pypy3"})
                 : processes::Tool::find("a Python 3 interpreter", {"python3", "pypy3"});
}

}  // namespace

Program python_program(const Submission& submission) {
  const SourceFile& source = submission.source;
  const format::InputFormat& format = submission.format;
  const processes::Tool python = interpreter_for(source);
  const std::string submitted = without_plugin_tests(source.text);
  const SourceTokens tokens(submitted, SourceTokens::Syntax::python);
  const bool is_class = format.signature && is_bare_python_class(tokens, *format.signature);

  // -I keeps files in the current folder from standing in for the library.
  const processes::Run check =
      python.run({"-I", "-c", kPythonSyntaxCheck, source.name, std::to_string(kPythonSyntaxError)},
                 is_class ? submitted : source.text);
  const auto complaint = processes::compiler_complaint(check);
  if (complaint && check.end == processes::Run::End::exited && check.code != kPythonSyntaxError) {
    const std::string_view first_line =
        std::string_view(*complaint).substr(0, complaint->find('\n'));
    throw text::InputError(fmt::format("{} does not work: {}",
                                       text::printable(python.words.front()),
                                       text::printable(first_line)));
  }
  if (complaint) return {.compile_errors = complaint};
  if (auto missing = is_class ? missing_method(source, tokens, *format.signature) : std::nullopt)
    return {.compile_errors = std::move(missing)};

  const std::string interpreter =
      processes::find_executable(check.output).value_or(python.words.front());
  if (!is_class && source.is_verbatim) return {.command = {interpreter, "-B", source.absolute}};
  const auto folder = std::make_shared<processes::TemporaryFolder>();
  const std::string copy = folder->path() / "solution.py";
  processes::save_file(copy, is_class ? submitted : source.text);
  const std::string runner = is_class ? codegen::python_harness(format) : kPythonCopyRunner;
  return {.command = {interpreter, "-B", "-c", runner, copy, source.absolute}, .files = folder};
}

}  // namespace referee::judge
