#include "search/retrograde.hpp"

#include <algorithm>
#include <numeric>

#include "text/display.hpp"

namespace referee::search {
namespace {

constexpr std::uint32_t kRoot = 0;
constexpr std::uint64_t kFirstRoundSize = 256;

}  // namespace

Retrograde::Retrograde(GameGraph& graph, Part root, Player mover)
    : graph_(graph),
      budget_(graph.budget()),
      activity_(budget_,
                [this] {
                  return text::counted(nodes_.size(), "position") + ", up to " +
                         text::counted(nodes_.back().depth, "move") + " away";
                }),
      numbers_(graph.width(), budget_) {
  static_cast<void>(add_node(root, mover, 0));
}

Part Retrograde::position(std::uint32_t node) const {
  return Part(positions_).subspan(node * graph_.width(), graph_.width());
}

std::span<const std::uint32_t> Retrograde::options(std::uint32_t node) const {
  return std::span(edges_).subspan(nodes_[node].first_edge, nodes_[node].edge_count);
}

std::uint32_t Retrograde::add_node(Part added, Player mover, std::uint32_t depth) {
  if (const std::uint32_t known = numbers_[mover].get(added.data()); known != 0) return known - 1;
  if (nodes_.size() == UINT32_MAX - 1) throw text::LimitError("no answer within 2^32 positions");
  budget_.make_room(nodes_);
  budget_.make_room(positions_, added.size());
  nodes_.push_back({.depth = depth, .mover = mover});
  positions_.insert(positions_.end(), added.begin(), added.end());
  numbers_[mover].set(added.data(), static_cast<std::uint32_t>(nodes_.size()));
  return static_cast<std::uint32_t>(nodes_.size() - 1);
}

bool Retrograde::visit(Part option) {
  budget_.spend(8);
  if (std::ranges::equal(option, position(expanding_))) graph_.report_standstill(option);
  const Node from = nodes_[expanding_];
  const std::uint32_t target = add_node(option, graph_.next_mover(from.mover), from.depth + 1);
  budget_.make_room(edges_);
  edges_.push_back(target);
  if (edges_.size() - from.first_edge == UINT32_MAX)
    throw text::LimitError("a position has 2^32 moves");
  return true;
}

bool Retrograde::visit(const rules::Run& options) {
  budget_.require_memory(static_cast<double>(options.count) * sizeof(Node));
  std::vector<Int128> option(options.first.begin(), options.first.end());
  for (Int128 left = options.count; left > 0; --left) {
    visit(Part(option));
    for (std::size_t index = 0; index < option.size(); ++index)
      option[index] += options.step[index];
  }
  return true;
}

void Retrograde::expand(std::uint32_t node) {
  // Adding nodes moves the positions.
  const std::vector<Int128> here(position(node).begin(), position(node).end());
  const Player mover = nodes_[node].mover;
  expanding_ = node;
  nodes_[node].expanded = true;
  nodes_[node].first_edge = edges_.size();
  if (const auto known =
          table_ != nullptr ? outcome_of((*table_)[mover].get(here.data())) : std::nullopt) {
    nodes_[node].given = mark_of(*known);
    return;
  }
  try {
    if (const rules::Ending* ending = graph_.ending(here)) {
      nodes_[node].given = mark_of(ending->outcome);
      return;
    }
    graph_.visit_moves(here, mover, *this);
  } catch (const rules::TooLarge&) {
    // The rest of the game may be enough to decide the root.
    too_large_ = std::current_exception();
    nodes_[node].too_large = true;
  }
  Node& expanded = nodes_[node];
  expanded.edge_count = static_cast<std::uint32_t>(edges_.size() - expanded.first_edge);
  if (expanded.edge_count == 0 && !expanded.too_large)
    expanded.given = mark_of(graph_.outcome_with_no_move());
}

// Decides nodes in the order of their lengths, so a win takes its quickest losing option and a loss
// its slowest option.
void Retrograde::propagate() {
  budget_.require_memory(4.0 * static_cast<double>(edges_.size() + 4 * nodes_.size()));
  std::vector<std::uint64_t> parents_start(nodes_.size() + 1);
  for (const std::uint32_t target : edges_) ++parents_start[target];
  std::partial_sum(parents_start.begin(), parents_start.end(), parents_start.begin());
  std::vector<std::uint32_t> parents(edges_.size());
  std::vector<std::uint32_t> options_left(nodes_.size());
  std::vector<std::uint32_t> decided;
  decided.reserve(nodes_.size());
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    Node& each = nodes_[node];
    budget_.spend(1 + each.edge_count);
    for (const std::uint32_t target : options(node)) parents[--parents_start[target]] = node;
    options_left[node] = each.edge_count + (each.too_large ? 1 : 0);
    each.mark = each.given;
    each.length = 0;
    if (each.given == kWin || each.given == kLoss) decided.push_back(node);
  }
  for (std::size_t next = 0; next < decided.size(); ++next) {
    const std::uint32_t node = decided[next];
    const bool loses = nodes_[node].mark == kLoss;
    budget_.spend(1 + parents_start[node + 1] - parents_start[node]);
    for (std::uint64_t edge = parents_start[node]; edge < parents_start[node + 1]; ++edge) {
      const std::uint32_t parent = parents[edge];
      if (nodes_[parent].mark != kUnknown || (!loses && --options_left[parent] > 0)) continue;
      nodes_[parent].mark = loses ? kWin : kLoss;
      nodes_[parent].length = nodes_[node].length + 1;
      decided.push_back(parent);
    }
  }
}

// Only these can still change the root's outcome. If all have been expanded, all are draws.
std::vector<std::uint32_t> Retrograde::undecided_from_root() const {
  if (nodes_[kRoot].mark != kUnknown) return {};
  std::vector<std::uint32_t> found{kRoot};
  std::vector<bool> seen(nodes_.size());
  seen[kRoot] = true;
  for (std::size_t next = 0; next < found.size(); ++next) {
    budget_.spend(1 + nodes_[found[next]].edge_count);
    for (const std::uint32_t target : options(found[next])) {
      if (seen[target] || nodes_[target].mark != kUnknown) continue;
      seen[target] = true;
      found.push_back(target);
    }
  }
  return found;
}

std::vector<std::uint32_t> Retrograde::frontier_of(const std::vector<std::uint32_t>& nodes) const {
  std::vector<std::uint32_t> frontier;
  bool blocked = false;
  for (const std::uint32_t node : nodes) {
    if (!nodes_[node].expanded) frontier.push_back(node);
    blocked = blocked || nodes_[node].too_large;
  }
  if (frontier.empty() && blocked) std::rethrow_exception(too_large_);
  return frontier;
}

std::uint64_t Retrograde::next_round_size() const {
  return kFirstRoundSize + 2 * edges_.size();
}

Outcome Retrograde::find_outcome(OutcomeTable& table) {
  table_ = &table;
  std::vector<std::uint32_t> undecided{kRoot};
  for (std::vector<std::uint32_t> queue; !(queue = frontier_of(undecided)).empty();) {
    const std::uint64_t size = next_round_size();
    // The whole frontier is expanded, so that no branch of it can starve another.
    for (std::size_t next = 0, frontier = queue.size();
         next < queue.size() && (next < frontier || edges_.size() < size); ++next) {
      const auto first_new = static_cast<std::uint32_t>(nodes_.size());
      expand(queue[next]);
      for (std::uint32_t added = first_new; added < nodes_.size(); ++added) queue.push_back(added);
    }
    propagate();
    undecided = undecided_from_root();
  }
  for (const std::uint32_t node : undecided) nodes_[node].mark = kDraw;
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    PositionTable<std::uint8_t>& marks = table[nodes_[node].mover];
    // An open position belongs to a descent that is still under way.
    if (nodes_[node].mark != kUnknown && marks.get(position(node).data()) == kUnknown) {
      marks.set(position(node).data(), nodes_[node].mark);
    }
  }
  return *outcome_of(nodes_[kRoot].mark);
}

Retrograde::Result Retrograde::find_perfect_play() {
  for (std::uint32_t next = 0;;) {
    for (const std::uint64_t size = next_round_size();
         next < nodes_.size() && edges_.size() < size;)
      expand(next++);
    propagate();
    const Node& root = nodes_[kRoot];
    if (root.mark == kUnknown || root.mark == kDraw) {
      if (frontier_of(undecided_from_root()).empty()) return result();
      continue;
    }
    // Play of that length stays within that depth, so a quicker way would have been seen.
    if (next < nodes_.size() && root.length >= nodes_[next].depth) continue;
    if (std::ranges::any_of(nodes_, [&](const Node& node) {
          return node.too_large && node.depth + 1 < root.length;
        })) {
      std::rethrow_exception(too_large_);
    }
    return result();
  }
}

Retrograde::Result Retrograde::result() const {
  const Node& root = nodes_[kRoot];
  Result found{outcome_of(root.mark).value_or(Outcome::draw)};
  if (found.outcome != Outcome::draw) found.length = root.length;
  for (const std::uint32_t option : options(kRoot)) {
    const Outcome after = outcome_of(nodes_[option].mark).value_or(Outcome::draw);
    const bool is_best = found.length ? after != Outcome::draw && after != found.outcome &&
                                            nodes_[option].length + 1 == root.length
                                      : after == Outcome::draw;
    if (!is_best) continue;
    found.best_option.assign(position(option).begin(), position(option).end());
    break;
  }
  return found;
}

}  // namespace referee::search
