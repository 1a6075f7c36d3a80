#pragma once

#include "cli/command.hpp"
#include "problems/games/workbench.hpp"

// `analyze --set NAME=FIRST..LAST`.
namespace referee::cli {

struct SweptValues {
  std::string name;
  Int128 first = 0;
  Int128 last = 0;
};

/// Takes the one assignment of a range, if any, out of the values of `--set`.
[[nodiscard]] std::optional<SweptValues> take_sweep(std::vector<std::string>& assignments);

struct SweepRequest {
  SweptValues values;
  search::Settings others;
  std::optional<patterns::Claim> claim;
  bool as_json = false;
};

/// A finding for each value, and then a formula in the name if one fits.
[[nodiscard]] ExitCode report_sweep(problems::Workbench& bench, const std::string& game_name,
                                    const SweepRequest& request, text::Output& output);

}  // namespace referee::cli
