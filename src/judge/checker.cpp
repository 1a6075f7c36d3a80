#include "judge/checker.hpp"

#include <fmt/format.h>

#include "processes/files.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::judge {

Judgement ask_checker(const Program& checker, const TestFile& file, std::string_view output) {
  enum ExitCode {
    kAccepted = 0,
    kWrongAnswer = 1,
    kPresentation = 2,
    kDirt = 4,
    kPoints = 7,
    kEarlyEnd = 8
  };
  constexpr std::size_t kLongestComment = 300;
  const processes::TemporaryFolder folder;
  std::vector<std::string> command = checker.command;
  for (const auto& [name, content] : {std::pair<const char*, std::string_view>{"input", file.input},
                                      {"output", output},
                                      {"answer", file.expected}})
    processes::save_file(command.emplace_back(folder.path() / name), content);
  const processes::Run run = processes::Runner(command).run("", checker.limits);
  const std::string& said = run.errors.empty() ? run.output : run.errors;
  const std::string comment =
      text::printable(said.substr(0, std::min(said.find('\n'), kLongestComment)));
  const int code = run.end == processes::Run::End::exited ? run.code : -1;
  if (code == kAccepted) return {};
  const std::string detail =
      comment.empty() ? "the checker refuses it" : "the checker says: " + comment;
  if (code == kWrongAnswer || code == kPoints) return {Verdict::wa, detail};
  if (code == kPresentation || code == kDirt || code == kEarlyEnd) return {Verdict::pe, detail};
  throw text::InputError(fmt::format("the checker failed: {}{}", failure_in(run, checker)->detail,
                                     comment.empty() ? "" : "; " + comment));
}

}  // namespace referee::judge
