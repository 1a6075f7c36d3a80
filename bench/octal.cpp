// Certifies the published periods of eight octal games, and compares with a plain mex table.

#include <array>
#include <numeric>
#include <string_view>

#include "ratio.hpp"
#include "search/periodic/heap_sequence.hpp"

namespace {

using namespace referee::bench;
using referee::search::octal_sequence;
using referee::search::OctalCode;
using referee::search::Period;

struct PublishedGame {
  const char* code;
  Period period;
};

constexpr std::array<PublishedGame, 8> kGames{{{"0.07", {34, 53}},
                                               {"0.137", {34, 52}},
                                               {"0.77", {12, 71}},
                                               {"0.127", {4, 46'578}},
                                               {"0.16", {149'459, 105'351}},
                                               {"0.56", {144, 326'640}},
                                               {"0.376", {4, 2'268'248}},
                                               {"0.354", {1180, 10'061'916}}}};

/// As far as the plain table goes in a fraction of a second.
constexpr std::size_t kComparedHeaps = 30'000;

OctalCode code_of(std::string_view text) {
  OctalCode code;
  for (const char digit : text) {
    if (digit != '.') code.digits.push_back(static_cast<std::uint8_t>(digit - '0'));
  }
  return code;
}

std::uint64_t extend_checksum(std::uint64_t checksum, std::uint32_t value) {
  return checksum * 1'000'003 + value;
}

std::uint64_t plain_table(const OctalCode& code) {
  std::vector<std::uint32_t> values(kComparedHeaps);
  std::vector<std::size_t> reached_from(2 * kComparedHeaps);
  for (std::size_t heap = 1; heap < kComparedHeaps; ++heap) {
    for (std::size_t taken = 0; taken < code.digits.size() && taken <= heap; ++taken) {
      const std::size_t rest = heap - taken;
      if ((code.digits[taken] & (rest == 0 ? 1 : 2)) != 0) reached_from[values[rest]] = heap;
      if ((code.digits[taken] & 4) == 0) continue;
      for (std::size_t part = 1; part <= rest / 2; ++part) {
        reached_from[values[part] ^ values[rest - part]] = heap;
      }
    }
    while (reached_from[values[heap]] == heap) ++values[heap];
  }
  return std::accumulate(values.begin(), values.end(), std::uint64_t{0}, extend_checksum);
}

std::uint64_t our_table(const OctalCode& code) {
  referee::rules::Budget budget;
  const auto sequence = octal_sequence(code, budget);
  std::uint64_t checksum = 0;
  for (std::size_t heap = 0; heap < kComparedHeaps; ++heap) {
    checksum = extend_checksum(checksum, sequence->value(heap));
  }
  return checksum;
}

bool certifies(const PublishedGame& game) {
  referee::rules::Budget budget({.seconds = 600});
  const auto sequence = octal_sequence(code_of(game.code), budget);
  const Period found = sequence->find_period().value_or(Period{});
  std::printf("%-6s %8zu %10zu %10zu %10.5f  %s\n", game.code, std::size_t{found.period},
              std::size_t{found.preperiod}, std::size_t{sequence->computed()},
              budget.seconds_spent(), found == game.period ? "as published" : "WRONG");
  std::fflush(stdout);
  return found == game.period;
}

}  // namespace

int main(int argc, char** argv) {
  for (const PublishedGame& game : kGames) {
    // The short periods would be compared with a table that never looks for one.
    if (game.period.preperiod < kComparedHeaps) continue;
    compare(std::string(game.code) + ", each of 30,000 heaps, against a plain mex table",
            at_least(5), [code = code_of(game.code)] {
              return Contest{.baseline = [=] { return plain_table(code); },
                             .ours = [=] { return our_table(code); },
                             .items = kComparedHeaps};
            });
  }
  int status = run(argc, argv);
  if (status == 2) return status;

  std::printf("\n%-6s %8s %10s %10s %10s\n", "game", "period", "preperiod", "heaps", "seconds");
  for (const PublishedGame& game : kGames) {
    if (!certifies(game)) status = 1;
  }
  return status;
}
