#include "problems/explanations/grundy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "problems/games/position_text.hpp"

namespace referee::problems {
namespace {

constexpr std::size_t kMostPartsShown = 8;
constexpr std::size_t kMostOptionValues = 12;

/// The value of each part, or none unless all have one.
template <class Value>
std::vector<Int128> values_of_parts(const rules::Sum& parts, const Value& value_of) {
  std::vector<Int128> values;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto value = value_of(search::position_of(parts.part(index)).parts);
    if (!value) return {};
    values.push_back(*value);
  }
  return values;
}

std::vector<Int128> find_values(Workbench& bench, const rules::Sum& parts, bool by_formula,
                                std::uint64_t steps) {
  search::Engine& engine = bench.engine();
  if (by_formula) {
    // This is no more work than the answer was, so only the time limit holds it.
    return bench.if_within_reach(UINT64_MAX / 2, [&] {
      return values_of_parts(parts, [&](const rules::Sum& part) {
        const auto found = bench.by_formula({part}, patterns::Trust::proved);
        return found ? found->grundy : std::nullopt;
      });
    });
  }
  return bench.if_within_reach(steps, [&] {
    return values_of_parts(parts,
                           [&](const rules::Sum& part) { return engine.grundy_value(part); });
  });
}

/// The xor of the parts from that one on.
Int128 xor_from(std::size_t first, const rules::Sum& parts, const std::vector<Int128>& values) {
  Int128 total = 0;
  for (std::size_t index = first; index < parts.size(); ++index) {
    if (parts.counts[index] % 2 != 0) total ^= values[index];
  }
  return total;
}

figures::Panel values_panel(search::Engine& engine, const rules::Sum& parts,
                            const std::vector<Int128>& values) {
  Int128 all_bits = 0;
  for (const Int128 value : values) all_bits |= value;
  const std::size_t bits = fmt::format("{:b}", all_bits).size();
  constexpr std::size_t kMostBits = 32;
  figures::Table table{.rows = {{"part", "Grundy value"}}, .ends_in_total = true};
  if (bits <= kMostBits) table.rows[0].emplace_back("in the xor, in binary");
  const auto add_row = [&](const std::string& name, Int128 value, bool cancels) {
    table.rows.push_back({name, fmt::to_string(value)});
    if (bits <= kMostBits)
      table.rows.back().push_back(cancels ? "cancels" : fmt::format("{:0{}b}", value, bits));
  };
  const std::size_t shown = parts.size() <= kMostPartsShown + 1 ? parts.size() : kMostPartsShown;
  for (std::size_t index = 0; index < shown; ++index) {
    const Int128 count = parts.counts[index];
    add_row(
        (count > 1 ? fmt::format("{} x ", count) : "") + problems::shown(engine, parts.part(index)),
        values[index], count % 2 == 0);
  }
  if (shown < parts.size()) add_row("the rest, xored", xor_from(shown, parts, values), false);
  add_row("xor", xor_from(0, parts, values), false);
  return {"The parts and their Grundy values", table};
}

std::string sum_text(search::Engine& engine, const rules::Sum& parts,
                     const std::vector<Int128>& values) {
  const Int128 total = xor_from(0, parts, values);
  if (total == 0) return "The parts' Grundy values xor to 0, and no move can keep that.";
  std::size_t part = 0;
  while ((values[part] ^ total) > values[part]) ++part;
  return fmt::format(
      "The parts' Grundy values xor to {}. The part {} has value {}, so it has a move to value {}, "
      "which makes the xor 0.",
      total, problems::shown(engine, parts.part(part)), values[part], values[part] ^ total);
}

/// ", the least that ...", if the values of all the options are few and at hand.
std::string options_text(const search::Position& opening, search::Engine& engine) {
  if (engine.ending(opening) != nullptr) return "";
  std::set<std::uint32_t> values;
  bool has_all = true;
  engine.for_each_move(opening, [&](const search::Move& move) {
    const std::optional<std::uint32_t> value = engine.grundy_value(move.result);
    if (value) values.insert(*value);
    has_all = value && values.size() <= kMostOptionValues;
    return has_all;
  });
  if (!has_all || values.empty()) return "";
  return fmt::format(", the least that is not among its options' values {{{}}}",
                     fmt::join(values, ", "));
}

}  // namespace

void add_grundy_values(Workbench& bench, const search::Position& position,
                       const Workbench::Standing& standing, std::uint64_t steps,
                       figures::Figure& figure) {
  search::Engine& engine = bench.engine();
  const rules::Game& game = engine.game();
  const rules::Sum& parts = position.parts;
  if (game.objective || game.has_extra_turns()) return;
  if (game.misere || game.is_partizan()) {
    figure.words.emplace_back(
        game.misere
            ? "Play is misere: whoever has no move wins, so Grundy values do not apply."
            : "The players have moves or aims of their own, so Grundy values do not apply.");
    return;
  }
  if (standing.outcome == rules::Outcome::draw || parts.size() == 0 ||
      engine.ending(position) != nullptr)
    return;
  const std::vector<Int128> values =
      find_values(bench, parts, standing.by_formula && standing.by_formula->grundy, steps);
  if (values.empty()) {
    if (!parts.is_one_part())
      figure.words.emplace_back("Not every part has a Grundy value that a short search can find.");
    return;
  }
  std::string words =
      parts.is_one_part()
          ? fmt::format(
                "The position has Grundy value {}{}.", values[0],
                bench.if_within_reach(steps / 10, [&] { return options_text(position, engine); }))
          : sum_text(engine, parts, values);
  if (parts.is_one_part())
    words += values[0] == 0 ? " No move can keep it at 0." : " A winning move is one to value 0.";
  if (game.has_sums() && !game.endings.empty())
    words += " Grundy values here leave out any move that hands over an immediate win.";
  figure.words.push_back(words);
  if (!parts.is_one_part()) figure.panels.push_back(values_panel(engine, parts, values));
}

}  // namespace referee::problems
