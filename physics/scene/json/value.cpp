#include "json/value.hpp"

#include <algorithm>
#include <istream>
#include <streambuf>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/text.hpp>

#include "json/source.hpp"

namespace shove::scene::json {
namespace {

/// Feeds the parser, and tells which line it has come to.
class LineCounter : public std::streambuf {
 public:
  explicit LineCounter(std::string& text) : counted_(text.data()) {
    setg(text.data(), text.data(), text.data() + text.size());
  }

  int line() {
    // The last character read does not count: after a number it may be the line's end.
    for (; counted_ + 1 < gptr(); ++counted_) line_ += *counted_ == '\n' ? 1 : 0;
    return line_;
  }

  /// The last few characters of the line up to here, with the rest of the word that is being read.
  [[nodiscard]] std::string_view surroundings() const {
    constexpr std::size_t reach = 30;
    const std::string_view text(eback(), egptr());
    const auto here = static_cast<std::size_t>(gptr() - eback());
    const std::size_t end =
        std::min({text.find_first_of(" ,]}\r\n", here), text.size(), here + reach});
    std::string_view near = text.substr(0, end).substr(here - std::min(here, reach));
    near = near.substr(0, near.find_last_not_of("\r\n") + 1);
    near.remove_prefix(near.find_last_of("\r\n") + 1);
    return near.substr(std::min(near.size(), near.find_first_not_of(" \t")));
  }

 private:
  const char* counted_;
  int line_ = 1;
};

/// The parser's message without its error number, its position or a long quotation.
std::string cause_of(std::string message) {
  if (message.find("UTF-8") != std::string::npos) return "the text is not UTF-8; save it as UTF-8";
  const std::size_t dash = message.find(" - ");
  message.erase(0, dash == std::string::npos ? message.find("] ") + 2 : dash + 3);
  const std::size_t quotation = message.find("; last read");
  if (quotation != std::string::npos) message.erase(quotation);
  if (message.starts_with("invalid literal")) {
    return "a word outside double quotes; only numbers, true, false and null go without them";
  }
  return message.substr(0, 160);
}

/// Takes the events of nlohmann::json::sax_parse.
class TreeBuilder {
 public:
  TreeBuilder(LineCounter& lines, std::size_t size, std::span<const std::string_view> packed)
      : lines_(lines), size_(size), packed_(packed) {}

  bool null() { return add(Kind::null, "null"); }
  bool boolean(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
  // Only a number with a minus sign comes as signed.
  bool number_integer(std::int64_t value) {
    return add(Kind::number, value == 0 ? "-0" : std::to_string(value));
  }
  bool number_unsigned(std::uint64_t value) { return add(Kind::number, std::to_string(value)); }
  bool number_float(double /*value*/, std::string spelling) {
    // The parser has put in the locale's decimal point.
    std::replace(spelling.begin(), spelling.end(), ',', '.');
    return add(Kind::number, std::move(spelling));
  }
  bool string(const std::string& text) { return add(Kind::string, text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool key(const std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const std::exception& error) {
    if (position > size_ && count_ == 0) throw SyntaxError(1, "the file is empty");
    if (position > size_ && !open_.empty()) {
      throw SyntaxError(
          lines_.line(),
          fmt::format("the file is cut off: the {} that opens on line {} never closes",
                      open_.back()->kind == Kind::list ? "list" : "object", open_.back()->line));
    }
    throw SyntaxError(lines_.line(),
                      fmt::format("not valid JSON at `{}`: {}", printable(lines_.surroundings()),
                                  cause_of(error.what())));
  }

  Value take() { return std::move(root_); }

 private:
  bool add(Kind kind, std::string text) {
    if (kind == Kind::number && !packed_.empty() && !open_.empty() &&
        open_.back()->kind == Kind::list && std::ranges::count(packed_, open_.back()->key) > 0) {
      open_.back()->text.append(text).push_back(',');
      return true;
    }
    if (++count_ > max_json_values) {
      throw SyntaxError(lines_.line(), fmt::format("over the limit of {} values", max_json_values));
    }
    Value& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value = {kind, lines_.line(), std::exchange(key_, {}), std::move(text), {}};
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == max_nesting) {
      throw SyntaxError(lines_.line(),
                        fmt::format("nested deeper than the limit of {}", max_nesting));
    }
    add(kind, {});
    open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
    return true;
  }

  bool close() {
    open_.back()->items.shrink_to_fit();
    open_.pop_back();
    return true;
  }

  LineCounter& lines_;
  std::size_t size_;
  std::span<const std::string_view> packed_;
  std::size_t count_ = 0;
  Value root_;
  std::vector<Value*> open_;
  std::string key_;
};

void append(const Value& value, std::string& out) {
  if (value.kind != Kind::list && value.kind != Kind::object) {
    out += value.kind == Kind::string ? json_string(value.text) : value.text;
    return;
  }
  const bool object = value.kind == Kind::object;
  out += object ? '{' : '[';
  for (const Value& item : value.items) {
    if (&item != value.items.data()) out += ", ";
    if (object) out.append(json_string(item.key)).append(": ");
    append(item, out);
  }
  out += object ? '}' : ']';
}

}  // namespace

Value parse(std::string_view bytes, std::span<const std::string_view> packed) {
  if (bytes.size() > max_file_bytes) {
    throw SyntaxError(1, fmt::format("larger than the limit of {} MiB", max_file_bytes >> 20U));
  }
  Source source = prepare(bytes);
  LineCounter lines(source.text);
  std::istream stream(&lines);
  TreeBuilder builder(lines, source.text.size(), packed);
  nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json,
                            /*strict=*/true, /*ignore_comments=*/true);
  return builder.take();
}

std::string dump(const Value& value) {
  std::string out;
  append(value, out);
  return out;
}

}  // namespace shove::scene::json
