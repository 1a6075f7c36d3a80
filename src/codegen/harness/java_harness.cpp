#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>

#include "codegen/harness.hpp"
#include "codegen/harness/reading.hpp"

namespace referee::codegen {
namespace {

// Single imports win over the user's classes of the same name. There are no lambdas and no regular
// expressions, as those would cost every run some 20 ms.
constexpr std::string_view kJavaClassImports = R"(
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
)";

constexpr std::string_view kJavaClassRuntime = R"(
/** A word, or a list. */
static final class Item {
  String word = "";
  final List<Item> items = new ArrayList<>();

  Item(String word) { this.word = word; }

  List<Item> parts() {
    if (word.isEmpty()) return items;
    List<Item> characters = new ArrayList<>();
    for (char each : word.toCharArray()) characters.add(new Item(String.valueOf(each)));
    return characters;
  }
}

static final class Reader {
  private final Item[] fields;
  private int next = System.in.read();
  private long rowsLeft;
  private boolean inRows;

  Reader(int fieldCount) throws java.io.IOException {
    fields = new Item[fieldCount];
    for (int index = 0; index < fieldCount; ++index) fields[index] = new Item("");
  }

  Item field(int index) { return fields[index]; }
  Item latest(int index) { return fields[index].items.get(fields[index].items.size() - 1); }
  long number(Item item) { return Long.parseLong(item.word); }
  long length(Item item) { return item.word.length() + item.items.size(); }

  void read_word(int index, long length) throws java.io.IOException {
    Item item = place(index);
    if (length != 0 && hasWord()) item.word = takeWord();
  }
  void read_list(int index, long length) throws java.io.IOException {
    Item list = place(index);
    while (length-- != 0 && hasWord()) list.items.add(new Item(takeWord()));
  }
  void end_line() throws java.io.IOException {
    while (next >= 0 && next != '\n') next = System.in.read();
    next = System.in.read();
  }
  void repeat(long rows) { rowsLeft = rows; }
  boolean next_row() { return inRows = rowsLeft-- != 0 && next >= 0; }

  private Item place(int index) {
    if (!inRows) return fields[index];
    fields[index].items.add(new Item(""));
    return latest(index);
  }
  private boolean hasWord() throws java.io.IOException {
    while (next >= 0 && next != '\n' && next <= ' ') next = System.in.read();
    return next > ' ';
  }
  private String takeWord() throws java.io.IOException {
    StringBuilder word = new StringBuilder();
    for (; next > ' '; next = System.in.read()) word.append((char) next);
    return word.toString();
  }
}

/** Throws IllegalArgumentException if the item cannot have that type. */
static Object converted(Item item, Type type) {
  if (type == int.class || type == Integer.class) return Integer.valueOf(item.word);
  if (type == long.class || type == Long.class) return Long.valueOf(item.word);
  if (type == double.class || type == Double.class) return Double.valueOf(item.word);
  if (type == boolean.class || type == Boolean.class) return Long.parseLong(item.word) != 0;
  if ((type == char.class || type == Character.class) && item.word.length() == 1)
    return item.word.charAt(0);
  if (type == String.class) {
    StringBuilder text = new StringBuilder(item.word);
    for (Item each : item.items) text.append(each.word);
    return text.toString();
  }
  if (type instanceof Class && ((Class<?>) type).isArray()) {
    Class<?> part = ((Class<?>) type).getComponentType();
    List<Item> parts = item.parts();
    Object array = Array.newInstance(part, parts.size());
    for (int index = 0; index < parts.size(); ++index)
      Array.set(array, index, converted(parts.get(index), part));
    return array;
  }
  if (type instanceof ParameterizedType) {
    ParameterizedType generic = (ParameterizedType) type;
    if (((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class)) {
      List<Object> list = new ArrayList<>();
      for (Item each : item.parts()) list.add(converted(each, generic.getActualTypeArguments()[0]));
      return list;
    }
  }
  throw new IllegalArgumentException("an argument cannot be a " + type.getTypeName());
}

/** 0 for a number, 1 for a character, and 2 more for each list around them. */
static int kindOf(Type type) {
  if (type == String.class) return 3;
  if (type == char.class || type == Character.class) return 1;
  if (type instanceof ParameterizedType)
    return 2 + kindOf(((ParameterizedType) type).getActualTypeArguments()[0]);
  boolean isArray = type instanceof Class && ((Class<?>) type).isArray();
  return isArray ? 2 + kindOf(((Class<?>) type).getComponentType()) : 0;
}

/** Of overloads, the one whose parameters are of the judge's kinds, and then the public one. */
static Method find(Class<?> solution, String name, int[] kinds) {
  Method best = null;
  int bestFit = -1;
  for (Class<?> owner = solution; owner != null; owner = owner.getSuperclass()) {
    for (Method method : owner.getDeclaredMethods()) {
      if (!method.getName().equals(name) || method.getParameterCount() != kinds.length) continue;
      int fit = Modifier.isPublic(method.getModifiers()) ? 1 : 0;
      for (int index = 0; index < kinds.length; ++index)
        fit += kindOf(method.getGenericParameterTypes()[index]) == kinds[index] ? 2 : 0;
      if (fit > bestFit) best = method;
      bestFit = Math.max(bestFit, fit);
    }
  }
  if (best == null) {
    refuse("the class " + solution.getName() + " has no method " + name + " with " + kinds.length
        + (kinds.length == 1 ? " parameter" : " parameters"));
  }
  return best;
}

static void refuse(String reason) {
  System.err.println(reason);
  System.exit(1);
}

static Object call(Class<?> solution, Method method, Item... items) throws Throwable {
  Object[] arguments = new Object[items.length];
  try {
    for (int index = 0; index < items.length; ++index)
      arguments[index] = converted(items[index], method.getGenericParameterTypes()[index]);
  } catch (IllegalArgumentException error) {
    refuse("the judge's arguments do not fit " + method + ": " + error.getMessage());
  }
  Constructor<?> constructor = solution.getDeclaredConstructor();
  constructor.setAccessible(true);
  method.setAccessible(true);
  try {
    return method.invoke(constructor.newInstance(), arguments);
  } catch (InvocationTargetException error) {
    throw error.getCause();
  }
}

static String printed(Object value) {
  List<Object> parts = new ArrayList<>();
  if (value instanceof Iterable) {
    for (Object each : (Iterable<?>) value) parts.add(each);
  } else if (value != null && value.getClass().isArray()) {
    for (int index = 0; index < Array.getLength(value); ++index) parts.add(Array.get(value, index));
  } else {
    return String.valueOf(value);
  }
  StringBuilder text = new StringBuilder();
  for (Object each : parts) {
    if (text.length() > 0 && !(each instanceof Character)) text.append(' ');
    text.append(printed(each));
  }
  return text.toString();
}
)";

}  // namespace

std::string java_harness(const format::InputFormat& format) {
  const format::Signature& signature = format.signature.value();
  std::vector<int> kinds;
  std::string arguments;
  for (const std::size_t index : argument_fields(format)) {
    const rules::Type type = format.fields[index].type();
    kinds.push_back(2 * type.depth + (type.base == rules::Type::Base::character ? 1 : 0));
    arguments += fmt::format(", reader.field({})", index);
  }
  // The harness's own classes must not hide the user's, so it asks for that by name.
  return fmt::format(
      R"({imports}
public class {main} {{
{runtime}
public static void main(String[] unused) throws Throwable {{
  Reader reader = new Reader({fields});
{reading}  java.io.PrintStream results = System.out;
  System.setOut(System.err);
  Class<?> solution = Class.forName({main}.class.getName().replace("{main}", "{class_name}"));
  Method method = find(solution, "{method}", new int[] {{{kinds}}});
  results.println(printed(call(solution, method{arguments})));
}}
}}
)",
      fmt::arg("imports", kJavaClassImports), fmt::arg("main", kJavaHarnessClass),
      fmt::arg("runtime", kJavaClassRuntime), fmt::arg("fields", format.fields.size()),
      fmt::arg("reading", harness_reading(format, kBracedSyntax)),
      fmt::arg("class_name", signature.class_name), fmt::arg("method", signature.method),
      fmt::arg("kinds", fmt::to_string(fmt::join(kinds, ", "))), fmt::arg("arguments", arguments));
}

}  // namespace referee::codegen
