#include "judge/export/answer_validator.hpp"

#include <string_view>

namespace referee::judge::exporting {
namespace {

constexpr std::string_view kValidatorHeading =
    "// validator INPUT < ANSWER: exits with 42 if the accepted solution prints just that answer,\n"
    "// and otherwise with 43. The solution comes first.\n\n";

constexpr std::string_view kValidatorMain = R"(
#include <unistd.h>

#include <cstdio>
#include <string>

std::string rest_of(std::FILE* file) {
  std::string bytes;
  for (int byte = 0; (byte = std::getc(file)) != EOF;) bytes += static_cast<char>(byte);
  return bytes;
}

int main(int argc, char** argv) {
  const std::string answer = rest_of(stdin);
  std::FILE* const printed = std::tmpfile();
  if (argc < 2 || !printed || !std::freopen(argv[1], "r", stdin) || dup2(fileno(printed), 1) < 0) {
    std::fputs("usage: validator INPUT < ANSWER\n", stderr);
    return 1;
  }
  run_solution();
  std::fflush(nullptr);
  std::rewind(printed);
  if (rest_of(printed) == answer) return 42;
  std::fputs("the accepted solution prints something else\n", stderr);
  return 43;
}
)";

}  // namespace

std::string answer_validator(std::string solution) {
  constexpr std::string_view kMain = "\nint main()";
  solution.replace(solution.rfind(kMain), kMain.size(), "\nint run_solution()");
  solution.insert(solution.rfind('}'), "  return 0;\n");
  return solution.insert(0, kValidatorHeading).append(kValidatorMain);
}

}  // namespace referee::judge::exporting
