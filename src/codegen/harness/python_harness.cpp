#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>

#include "codegen/harness.hpp"
#include "codegen/harness/reading.hpp"

namespace referee::codegen {
namespace {

constexpr HarnessSyntax kPythonSyntax{"    ", "", "while reader.next_row():", "", "//"};

// A type is a pair: the name of its base, and how many lists deep that lies.
constexpr std::string_view kPythonClassRuntime = R"(
import os, sys

# In the site's order, since a later module hides the names of an earlier one.
LEETCODE_MODULES = """string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json builtins""".split()


class Reader:
    def __init__(self, field_count):
        self.fields = [[] for _ in range(field_count)]
        self.lines = sys.stdin.read().splitlines()[::-1]
        self.in_rows = False
        self.end_line()

    def field(self, index): return self.fields[index]
    def latest(self, index): return self.fields[index][-1]
    def number(self, item): return int(item)
    def length(self, item): return len(item)

    def read_word(self, index, length):
        self.keep(index, self.words.pop() if length and self.words else "")

    def read_list(self, index, length):
        self.keep(index, [self.words.pop() for _ in range(len(self.words) if length < 0 else length)])

    def end_line(self):
        self.has_line = bool(self.lines)
        self.words = self.lines.pop().split()[::-1] if self.has_line else []

    def repeat(self, rows): self.rows_left = rows

    def next_row(self):
        self.in_rows = self.rows_left != 0 and self.has_line
        self.rows_left -= 1
        return self.in_rows

    def keep(self, index, item):
        if self.in_rows:
            self.fields[index].append(item)
        else:
            self.fields[index] = item


def import_as_leetcode(names, source):
    for module in LEETCODE_MODULES:
        exec("from %s import *" % module, names)
    exec("import %s\nfrom typing import *" % ", ".join(LEETCODE_MODULES), names)
    if b"Sorted" in source:
        try:
            exec("import sortedcontainers\nfrom sortedcontainers import *", names)
        except ImportError:
            pass


def load(is_leetcode):
    """As on the sites the source is imported, so tests under `__name__ == "__main__"` do not run."""
    copy, original = sys.argv[1:]
    with open(copy, "rb") as file:
        source = file.read()
    module = sys.modules["referee_solution"] = type(sys)("referee_solution")
    module.__file__ = original
    sys.argv[:] = [original]
    sys.path[:] = [folder for folder in sys.path if folder]
    if is_leetcode:
        import_as_leetcode(vars(module), source)
    sys.path.insert(0, os.path.dirname(original))
    sys.setrecursionlimit(550000)
    exec(compile(source, original, "exec"), vars(module))
    return module


def declared_depths(method, count):
    """How many lists deep each parameter is, by its annotation or by its `:type` line."""
    declared = [each for name, each in getattr(method, "__annotations__", {}).items() if name != "return"]
    if len(declared) != count:
        declared = [line for line in (method.__doc__ or "").splitlines() if ":type " in line]
    if len(declared) != count:
        return [0] * count
    return [str(each).lower().count("list[") for each in declared]


def converted(item, base, depth, declared_depth, sequence):
    if depth == 0:
        return int(item) if base == "integer" else item
    if base == "character" and depth == 1 and declared_depth < 1:
        return "".join(item)
    return sequence(converted(each, base, depth - 1, declared_depth - 1, sequence) for each in item)


def printed(value, base, depth):
    if isinstance(value, bool) and base != "integer" or isinstance(value, int) and base == "condition":
        return "true" if value else "false"
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        return str(int(value) if isinstance(value, bool) else value)
    between = "" if (base, depth) == ("character", 1) else " "
    return between.join(printed(each, base, depth - 1) for each in value)


def answer(class_name, method_name, is_leetcode, arguments, result_type):
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    solution = getattr(load(is_leetcode), class_name, None)
    if not hasattr(solution, method_name):
        sys.exit("there is no class %s with a method %s" % (class_name, method_name))
    method = getattr(solution(), method_name)
    depths = declared_depths(method, len(arguments))
    sequence = list if is_leetcode else tuple
    result = method(*[converted(*each, depth, sequence) for each, depth in zip(arguments, depths)])
    print(printed(result, *result_type), file=results, flush=True)
)";

std::string python_type(rules::Type type) {
  using Base = rules::Type::Base;
  return fmt::format(R"("{}", {})",
                     type.base == Base::character   ? "character"
                     : type.base == Base::condition ? "condition"
                     : type.base == Base::unknown   ? "unknown"
                                                    : "integer",
                     type.depth);
}

}  // namespace

std::string python_harness(const format::InputFormat& format) {
  const format::Signature& signature = format.signature.value();
  std::vector<std::string> arguments;
  for (const std::size_t index : argument_fields(format)) {
    arguments.push_back(
        fmt::format("(reader.field({}), {})", index, python_type(format.fields[index].type())));
  }
  return fmt::format(R"({}

def main():
    reader = Reader({})
{}    answer("{}", "{}", {}, [{}], ({}))


main()
)",
                     kPythonClassRuntime, format.fields.size(),
                     harness_reading(format, kPythonSyntax), signature.class_name, signature.method,
                     signature.is_leetcode() ? "True" : "False", fmt::join(arguments, ", "),
                     python_type(signature.result));
}

}  // namespace referee::codegen
