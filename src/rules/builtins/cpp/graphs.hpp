#pragma once

#include "rules/builtins/cpp/spelling.hpp"

// The C++ of the functions of graphs.
namespace referee::rules::cpp {

inline constexpr Cpp kEdgeGraph{.function = "EdgeGraph", .definition = R"(template <class List>
struct @ {
using Vertex = typename List::value_type;

@(const List& from, const List& to, bool is_directed = false) : names(from) {
!require(from.size() == to.size());
names.insert(names.end(), to.begin(), to.end());
std::sort(names.begin(), names.end());
names.erase(std::unique(names.begin(), names.end()), names.end());
heads.resize(names.size() + 1);
for (std::size_t edge = 0; edge < from.size(); ++edge) {
const std::size_t tail = number_of(from[edge]);
const std::size_t head = number_of(to[edge]);
heads[tail].push_back(head);
if (!is_directed) heads[head].push_back(tail);
}
}

// The number of vertices for one that is on no edge.
std::size_t number_of(Vertex name) const {
const auto found = std::lower_bound(names.begin(), names.end(), name);
return found != names.end() && *found == name ? found - names.begin() : names.size();
}

// Ascending, without repeats.
List names_of(std::vector<std::size_t> numbers) const {
std::sort(numbers.begin(), numbers.end());
List found;
for (const std::size_t each : numbers) {
if (found.empty() || found.back() != names[each]) found.push_back(names[each]);
}
return found;
}

// Breadth first, through the vertices whose distance is -1. Gives those that it reached.
std::vector<std::size_t> search(std::size_t source, std::vector<int>& steps) const {
steps.resize(names.size(), -1);
steps[source] = 0;
std::vector<std::size_t> queue{source};
for (std::size_t next = 0; next < queue.size(); ++next) {
for (const std::size_t head : heads[queue[next]]) {
if (steps[head] >= 0) continue;
steps[head] = steps[queue[next]] + 1;
queue.push_back(head);
}
}
return queue;
}

List names;
std::vector<std::vector<std::size_t>> heads;
// What has been asked for so far.
mutable std::map<Vertex, List> neighbors, components;
mutable std::map<std::size_t, std::vector<int>> distances;
mutable std::vector<const List*> component_at;
mutable std::vector<int> reached;
};
)"};

inline constexpr Cpp kNeighbors{.function = "neighbors_in",
                                .definition = R"(template <class List>
const List& @(const EdgeGraph<List>& graph, typename List::value_type vertex) {
const auto [known, is_new] = graph.neighbors.try_emplace(vertex);
if (is_new) known->second = graph.names_of(graph.heads[graph.number_of(vertex)]);
return known->second;
}
)",
                                .index = &kEdgeGraph,
                                .gives_reference = true};

inline constexpr Cpp kDistance{.function = "distance_in",
                               .definition = R"(template <class List>
long long @(const EdgeGraph<List>& graph, typename List::value_type from, typename List::value_type to) {
const std::size_t source = graph.number_of(from);
const std::size_t target = graph.number_of(to);
if (std::max(source, target) == graph.names.size()) return from == to ? 0 : -1;
if (graph.distances.count(target) != 0) return graph.distances[target][source];
if (graph.distances.count(source) == 0) graph.search(source, graph.distances[source]);
return graph.distances[source][target];
}
)",
                               .index = &kEdgeGraph};

inline constexpr Cpp kComponent{.function = "component_in",
                                .definition = R"(template <class List>
const List& @(const EdgeGraph<List>& graph, typename List::value_type vertex) {
const std::size_t source = graph.number_of(vertex);
if (source == graph.names.size()) return graph.components.try_emplace(vertex, 1, vertex).first->second;
graph.component_at.resize(graph.names.size());
if (graph.component_at[source] == nullptr) {
const std::vector<std::size_t> found = graph.search(source, graph.reached);
const List& names = graph.components[vertex] = graph.names_of(found);
for (const std::size_t each : found) graph.component_at[each] = &names;
}
return *graph.component_at[source];
}
)",
                                .index = &kEdgeGraph,
                                .gives_reference = true};

inline constexpr Cpp kChildren{.function = "children_in",
                               .definition = R"(template <class List>
std::vector<std::vector<long long>> @(const EdgeGraph<List>& graph, typename List::value_type root) {
const std::size_t source = graph.number_of(root);
std::vector<bool> is_seen(graph.heads.size());
is_seen[source] = true;
std::vector<std::size_t> order{source};
std::vector<std::vector<long long>> rows;
for (std::size_t parent = 0; parent < order.size(); ++parent) {
std::vector<std::size_t> heads = graph.heads[order[parent]];
std::sort(heads.begin(), heads.end());
rows.emplace_back();
for (const std::size_t head : heads) {
if (is_seen[head]) continue;
is_seen[head] = true;
rows.back().push_back(static_cast<long long>(order.size()));
order.push_back(head);
}
}
std::reverse(rows.begin(), rows.end());
for (auto& row : rows) {
for (long long& place : row) place = static_cast<long long>(rows.size()) - 1 - place;
}
return rows;
}
)",
                               .index = &kEdgeGraph};

inline constexpr Cpp kIsAcyclic{.function = "is_acyclic",
                                .definition = R"(template <class List>
bool @(const List& from, const List& to) {
const EdgeGraph<List> graph(from, to, true);
std::vector<std::size_t> arcs_in(graph.names.size());
for (const auto head : to) ++arcs_in[graph.number_of(head)];
std::vector<std::size_t> freed;
for (std::size_t vertex = 0; vertex < arcs_in.size(); ++vertex) {
if (arcs_in[vertex] == 0) freed.push_back(vertex);
}
for (std::size_t next = 0; next < freed.size(); ++next) {
for (const std::size_t head : graph.heads[freed[next]]) {
if (--arcs_in[head] == 0) freed.push_back(head);
}
}
return freed.size() == arcs_in.size();
}
)",
                                .needs = &kEdgeGraph};

}  // namespace referee::rules::cpp
