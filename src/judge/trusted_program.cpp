#include "judge/trusted_program.hpp"

#include <fmt/format.h>

#include "judge/verdict.hpp"

namespace referee::judge {

TrustedProgram::TrustedProgram(Program program)
    : program_(std::move(program)), runner_(program_.command) {}

bool TrustedProgram::answer(TestFile& file) {
  processes::Run run = runner_.run(file.input, program_.limits);
  if (const std::optional<Judgement> failure = failure_in(run, program_)) {
    last_failure_ = fmt::format("{}, {}", name_of(failure->verdict), failure->detail);
    return false;
  }
  file.expected = std::move(run.output);
  file.answer_ends.clear();
  file.basis = Basis::trusted;
  return true;
}

}  // namespace referee::judge
