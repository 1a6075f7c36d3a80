// Functions of the graph whose edges are `u[i]`-`v[i]`.

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "rules/builtins/cpp/graphs.hpp"
#include "rules/builtins/rows.hpp"

namespace referee::rules::builtins {
namespace {

class EdgeGraph {
 public:
  EdgeGraph(List from, List to, bool is_directed, Budget& budget) : budget_(budget) {
    budget.require_memory(80.0 * static_cast<double>(from.size()));
    vertices_.assign(from.begin(), from.end());
    vertices_.insert(vertices_.end(), to.begin(), to.end());
    sort_items(vertices_, 0, budget);
    vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());

    std::vector<std::pair<std::size_t, std::size_t>> arcs;
    for (std::size_t edge = 0; edge < from.size(); ++edge) {
      budget.spend(16);
      arcs.emplace_back(*number_of(from[edge]), *number_of(to[edge]));
      if (!is_directed) arcs.emplace_back(*number_of(to[edge]), *number_of(from[edge]));
    }
    std::ranges::sort(arcs);
    arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
    first_arc_.resize(vertices_.size() + 1);
    for (const auto& [tail, head] : arcs) {
      ++first_arc_[tail + 1];
      heads_.push_back(head);
      head_names_.push_back(vertices_[head]);
    }
    std::partial_sum(first_arc_.begin(), first_arc_.end(), first_arc_.begin());
  }

  [[nodiscard]] List neighbors(Word vertex) const {
    const auto tail = number_of(vertex);
    return tail ? List(head_names_).subspan(first_arc_[*tail], heads_of(*tail).size()) : List();
  }

  [[nodiscard]] Int128 distance(Word from, Word to) {
    const auto source = number_of(from);
    const auto target = number_of(to);
    if (!source || !target) return from == to ? 0 : -1;
    // Distances are symmetric, so a search from either end will do.
    if (const auto known = distances_.find(*target); known != distances_.end())
      return known->second[*source];
    if (!distances_.contains(*source)) {
      budget_.require_memory(4.0 * static_cast<double>(vertices_.size()));
      std::vector<std::int32_t> found(vertices_.size(), -1);
      search(*source, found);
      distances_[*source] = std::move(found);
    }
    return distances_[*source][*target];
  }

  /// Empty for a vertex on no edge.
  [[nodiscard]] List component(Word vertex) {
    const auto source = number_of(vertex);
    if (!source) return {};
    component_of_.resize(vertices_.size());
    reached_.resize(vertices_.size(), -1);
    if (component_of_[*source] == 0) {
      std::vector<std::size_t> found = search(*source, reached_);
      std::ranges::sort(found);
      std::vector<Word>& names = components_.emplace_back();
      for (const std::size_t each : found) {
        component_of_[each] = components_.size();
        names.push_back(vertices_[each]);
      }
    }
    return components_[component_of_[*source] - 1];
  }

  /// For each vertex that the root reaches, the root last: the places of its children.
  [[nodiscard]] Word children(Word root, Arena& arena) const {
    const auto source = number_of(root);
    if (!source) {
      const std::span<Word> alone = arena.allocate(1);
      return alone[0] = packed({}), packed(alone);
    }
    std::vector<std::int32_t> depths(vertices_.size(), -1);
    const std::vector<std::size_t> order = search(*source, depths);
    const std::span<Word> rows = arena.allocate(order.size());
    const std::span<Word> places = arena.allocate(order.size());
    // The search queued each vertex's children together.
    for (std::size_t parent = 0, next = 1; parent < order.size(); ++parent) {
      const std::size_t first = next;
      for (const std::size_t head : heads_of(order[parent])) {
        if (next == order.size() || order[next] != head) continue;
        places[next] = order.size() - 1 - next;
        ++next;
      }
      rows[order.size() - 1 - parent] = packed(places.subspan(first, next - first));
    }
    return packed(rows);
  }

  [[nodiscard]] bool is_acyclic() const {
    std::vector<std::size_t> arcs_in(vertices_.size());
    for (const std::size_t head : heads_) ++arcs_in[head];
    std::vector<std::size_t> freed;
    for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (arcs_in[vertex] == 0) freed.push_back(vertex);
    }
    for (std::size_t next = 0; next < freed.size(); ++next) {
      for (const std::size_t head : heads_of(freed[next])) {
        if (--arcs_in[head] == 0) freed.push_back(head);
      }
    }
    return freed.size() == vertices_.size();
  }

 private:
  [[nodiscard]] std::optional<std::size_t> number_of(Word vertex) const {
    const auto found = std::ranges::lower_bound(vertices_, vertex);
    if (found == vertices_.end() || *found != vertex) return std::nullopt;
    return found - vertices_.begin();
  }

  [[nodiscard]] std::span<const std::size_t> heads_of(std::size_t tail) const {
    return std::span(heads_).subspan(first_arc_[tail], first_arc_[tail + 1] - first_arc_[tail]);
  }

  /// Breadth first, through the vertices whose distance is -1. Gives those that it reached.
  std::vector<std::size_t> search(std::size_t source, std::vector<std::int32_t>& distances) const {
    std::vector<std::size_t> queue{source};
    distances[source] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      budget_.spend(1 + heads_of(queue[next]).size());
      for (const std::size_t head : heads_of(queue[next])) {
        if (distances[head] >= 0) continue;
        distances[head] = distances[queue[next]] + 1;
        queue.push_back(head);
      }
    }
    return queue;
  }

  Budget& budget_;
  std::vector<Word> vertices_;  // ascending
  std::vector<std::size_t> first_arc_;
  std::vector<std::size_t> heads_;
  std::vector<Word> head_names_;
  std::unordered_map<std::size_t, std::vector<std::int32_t>> distances_;  // by source
  std::vector<std::vector<Word>> components_;
  std::vector<std::size_t> component_of_;  // counted from 1
  std::vector<std::int32_t> reached_;      // by the searches for components
};

/// What `ask` gives for the call's graph, which is built once for a case if it uses no state. A
/// list that it gives is copied unless the graph lasts.
template <class Ask>
Word ask_graph(Call call, bool is_directed, const Ask& ask) {
  const List from = call.list(0);
  const List to = call.list(1);
  if (from.size() != to.size())
    call.fail(fmt::format("the two ends of the edges are lists of lengths {} and {}", from.size(),
                          to.size()));
  if (call.code.left->is_fixed && call.code.right->is_fixed)
    return ask(call.evaluator.remembered<EdgeGraph>(call.code.own_aid, from, to, is_directed,
                                                    call.budget()));
  EdgeGraph graph(from, to, is_directed, call.budget());
  return copied(ask(graph), call.code.source->type.depth, call.evaluator.arena());
}

Word neighbors(Call call) {
  return ask_graph(call, false, [&](EdgeGraph& graph) { return packed(graph.neighbors(call[2])); });
}

Word distance(Call call) {
  return ask_graph(call, false, [&](EdgeGraph& graph) {
    const Word from = call[2];
    return graph.distance(from, call[3]);
  });
}

Word component(Call call) {
  return ask_graph(call, false, [&](EdgeGraph& graph) {
    const std::span<Word> alone = call.allocate(1);
    const List found = graph.component(alone[0] = call[2]);
    return packed(found.empty() ? alone : found);
  });
}

Word children(Call call) {
  return ask_graph(call, false, [&](EdgeGraph& graph) {
    return graph.children(call[2], call.evaluator.arena());
  });
}

Word is_acyclic(Call call) {
  return ask_graph(call, true, [](EdgeGraph& graph) -> Word { return graph.is_acyclic(); });
}

constexpr auto kGraphRows = std::to_array<Builtin>({
    {.name = "neighbors",
     .signature = "[S], [S], S -> [S]",
     .run = called<neighbors>,
     .range = as_any,
     .cost = one_sort,
     .cpp = cpp::kNeighbors,
     .notation = explained("neighbors(u, v, x) gives the vertices that share an edge with x, where "
                           "edge i joins u[i] and v[i].")},
    {.name = "distance",
     .signature = "[n], [n], n, n -> n",
     .run = called<distance>,
     .range = [](Operands) { return Interval{-1, kMostItemsMade}; },
     .cost = one_sort,
     .cpp = cpp::kDistance,
     .notation = explained("distance(u, v, x, y) is the fewest edges on a path from x to y, or -1 "
                           "if there is none, where edge i joins u[i] and v[i].")},
    {.name = "component",
     .signature = "[S], [S], S -> [S]",
     .run = called<component>,
     .range = as_any,
     .cost = one_sort,
     .cpp = cpp::kComponent,
     .notation =
         explained("component(u, v, x) gives x and the vertices that it can reach, where edge i "
                   "joins u[i] and v[i].")},
    {.name = "children",
     .op = Op::children,
     .signature = "[n], [n], n -> [[n]]",
     .run = called<children>,
     .range = an_index,
     .cost = one_sort,
     .cpp = cpp::kChildren,
     .notation = explained("children(u, v, x) has a row for each vertex of the tree that hangs "
                           "from x, deepest first, which names the rows of its children.")},
    {.name = "is_acyclic",
     .signature = "[n], [n] -> b",
     .run = called<is_acyclic>,
     .range = true_or_false,
     .cost = one_sort,
     .cpp = cpp::kIsAcyclic,
     .notation = explained("is_acyclic(u, v) says that the arcs from u[i] to v[i] form no cycle.")},
});

}  // namespace

std::span<const Builtin> graph_rows() {
  return kGraphRows;
}

}  // namespace referee::rules::builtins
