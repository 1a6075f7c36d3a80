#include "problems/explanations/move_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"

namespace referee::problems {
namespace {

using figures::Graph;
using rules::Outcome;

constexpr std::size_t kMostOptionsShown = 16;

/// Gathers the positions of a small game, so that as many moves as can lead to later ones.
class GraphMaker {
 public:
  GraphMaker(Workbench& bench, std::uint64_t steps) : bench_(bench), steps_(steps) {}

  std::optional<Graph> from(const search::Position& start) {
    if (!visit(start)) return std::nullopt;
    Graph graph{.inks = outcome_inks(), .outstanding_meaning = "a winning move"};
    std::vector<std::size_t> place_of(nodes_.size());
    for (std::size_t rank = 0; rank < finished_.size(); ++rank)
      place_of[finished_[rank]] = finished_.size() - 1 - rank;
    graph.nodes.resize(nodes_.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      for (Graph::Arrow& arrow : nodes_[index].arrows) arrow.to = place_of[arrow.to];
      graph.nodes[place_of[index]] = nodes_[index];
    }
    if (std::ranges::count(nodes_, static_cast<std::size_t>(Outcome::draw), &Graph::Node::ink) == 0)
      graph.inks.pop_back();
    return graph;
  }

 private:
  using Key = std::pair<std::map<std::vector<Int128>, Int128>, bool>;

  /// The node of the position, or nothing if the game is not small.
  std::optional<std::size_t> visit(const search::Position& reached) {
    search::Engine& engine = bench_.engine();
    const search::Position position = without_empty_parts(engine, reached);
    const bool names_mover = bench_.game().is_partizan();
    Key key{{}, names_mover && position.mover == rules::Player::second};
    for (std::size_t index = 0; index < position.parts.size(); ++index) {
      const rules::Part part = position.parts.part(index);
      key.first[{part.begin(), part.end()}] += position.parts.counts[index];
    }
    const auto [entry, is_new] = numbers_.try_emplace(std::move(key), nodes_.size());
    const std::size_t own = entry->second;
    if (!is_new) return own;
    if (own == Graph::kMostNodes || !is_short(engine, position.parts)) return std::nullopt;
    const std::optional<Worth> worth = glance_at(bench_, position, steps_);
    const Options options = options_of(bench_, position, 4 * Graph::kMostNodes, steps_);
    if (!worth || options.has_more) return std::nullopt;
    nodes_.push_back({mentioned(engine, position.parts) +
                          (names_mover ? fmt::format(", {}", name_of(position.mover)) : ""),
                      static_cast<std::size_t>(worth->outcome)});
    for (const auto& [move, gain] : options.listed) {
      const std::optional<std::size_t> to = gain ? visit(after(position, move)) : std::nullopt;
      if (!to) return std::nullopt;
      std::vector<Graph::Arrow>& arrows = nodes_[own].arrows;
      auto arrow = std::ranges::find(arrows, *to, &Graph::Arrow::to);
      if (arrow == arrows.end()) arrow = arrows.insert(arrow, {*to});
      arrow->stands_out = arrow->stands_out || gain->outcome == Outcome::win;
    }
    finished_.push_back(own);
    return own;
  }

  Workbench& bench_;
  std::uint64_t steps_;
  std::map<Key, std::size_t> numbers_;
  std::vector<Graph::Node> nodes_;
  std::vector<std::size_t> finished_;
};

}  // namespace

figures::Inks outcome_inks() {
  using figures::Tone;
  return {{Tone::lost, 'L', "the player to move loses"},
          {Tone::pale, '.', "wins"},
          {Tone::orange, 'D', "draws"}};
}

std::optional<figures::Panel> options_panel(Workbench& bench, const search::Position& position,
                                            std::uint64_t steps) {
  const auto [listed, has_more] = bench.if_within_reach(
      2 * steps, [&] { return options_of(bench, position, kMostOptionsShown, steps); });
  const auto is_known = [](const Option& option) { return option.worth.has_value(); };
  if (listed.empty() || has_more || !std::ranges::all_of(listed, is_known)) return std::nullopt;
  const bool is_scoring = bench.game().objective.has_value();
  const bool has_grundy = std::ranges::all_of(
      listed, [](const Option& option) { return option.worth->grundy.has_value(); });
  figures::Table table{.rows = {{"move", is_scoring ? "value" : "the mover"}}};
  if (has_grundy) table.rows[0].emplace_back("Grundy value left");
  for (const auto& [move, worth] : listed) {
    std::vector<std::string> row{
        move_text(bench.engine(), position, move),
        is_scoring ? fmt::to_string(*worth->value) : verb_for(worth->outcome)};
    if (has_grundy) row.push_back(fmt::to_string(*worth->grundy));
    // Equal parts have equal moves.
    if (std::ranges::count(table.rows, row) == 0) table.rows.push_back(std::move(row));
  }
  return figures::Panel{"Every move from here", table};
}

std::optional<figures::Panel> graph_panel(Workbench& bench, const search::Position& position,
                                          std::uint64_t steps) {
  constexpr std::size_t kFewestNodes = 3;
  // An arrow could show neither a score nor that the mover goes again.
  if (bench.game().objective || bench.game().has_extra_turns()) return std::nullopt;
  std::optional<Graph> graph =
      bench.if_within_reach(steps, [&] { return GraphMaker(bench, steps).from(position); });
  if (!graph || graph->nodes.size() < kFewestNodes) return std::nullopt;
  return figures::Panel{"The whole game", std::move(*graph)};
}

}  // namespace referee::problems
