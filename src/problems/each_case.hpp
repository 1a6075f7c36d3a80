#pragma once

#include <functional>
#include <string>
#include <utility>

#include "format/case_reader.hpp"
#include "text/error.hpp"
#include "text/output.hpp"
#include "text/source.hpp"

namespace referee::problems {

/// Calls `work` with each case as it is read and `use` with the result, until that gives false. It
/// flushes the output before it waits for more input. An error of `work` that names no place gets
/// that of its case. `warn` may be empty.
template <class Work, class Use>
void for_each_case(const format::InputFormat& format, text::Source source,
                   format::Strictness strictness, text::Output& output,
                   const std::function<void(const std::string&)>& warn, const Work& work,
                   const Use& use) {
  const std::string name = source.name;
  source.read = [&output, read = std::move(source.read)](std::span<char> buffer) {
    output.flush();
    return read(buffer);
  };
  format::CaseReader reader(format, std::move(source), strictness);
  format::Case asked{.number = 0};
  const auto placed_work = [&] {
    try {
      return work(asked);
    } catch (const text::LimitError& error) {
      throw text::LimitError(name, asked.start, error.what());
    } catch (const text::InputError& error) {
      if (!error.names_a_place()) throw text::InputError(name, asked.start, error.what());
      throw;
    }
  };
  while (reader.read(asked)) {
    if (!use(placed_work())) return;
  }
  if (!warn) return;
  if (asked.number == 0) warn(text::Error(name, {}, "warning: found no case").what());
  if (reader.ignored_text()) {
    warn(text::Error(name, *reader.ignored_text(),
                     "warning: what follows the 0 that ends the input was not read")
             .what());
  }
}

}  // namespace referee::problems
