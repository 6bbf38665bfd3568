#include "storage/backdrop.hpp"

#include <algorithm>
#include <memory>
#include <span>

#include <stb_image.h>

#include <shove/scene/file.hpp>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// Shorter runs are culled more tightly, and cost more draw calls.
constexpr std::size_t max_run = 2048;

void clear_colour(std::vector<std::uint8_t>& rgba, std::uint32_t colour) {
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    if (rgba[at] * 0x10000U + rgba[at + 1] * 0x100U + rgba[at + 2] == colour) rgba[at + 3] = 0;
  }
}

Backdrop::Image read_image(const scene::MapImage& source, std::size_t pixels_left) {
  const auto problem = [&](const std::string& cause) {
    return Error(source.path.string() + ": " + cause);
  };
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(source.path, ignored)) throw problem("not found");
  const std::string file = scene::read_file(source.path);
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  Backdrop::Image image;
  if (!stbi_info_from_memory(bytes, size, &image.width, &image.height, nullptr))
    throw problem("not a PNG, JPEG, BMP, GIF or TGA image");
  if (std::max(std::abs(image.width), std::abs(image.height)) > Backdrop::max_side)
    throw problem("more than " + grouped(Backdrop::max_side) + " pixels on a side");
  if (static_cast<std::size_t>(std::abs(image.width * image.height)) > pixels_left)
    throw problem("the images have more than " + grouped(Backdrop::max_pixels) + " pixels in all");
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(bytes, size, &image.width, &image.height, nullptr, 4), stbi_image_free);
  if (!decoded) throw problem("the image is damaged");
  image.rgba.assign(decoded.get(), decoded.get() + std::size_t{4} * image.width * image.height);
  if (source.transparent) clear_colour(image.rgba, *source.transparent);
  return image;
}

Aabb picture_box(const scene::MapPicture& picture) {
  const auto& corners = picture.corners;
  return merged(box_between(corners[0], corners[1]), box_between(corners[2], corners[3]));
}

/// How many of the first pictures lie side by side and row by row, so that none covers another.
std::size_t count_apart(std::span<const scene::MapPicture> pictures) {
  Aabb row = picture_box(pictures[0]);
  std::optional<Aabb> earlier_rows;
  std::size_t count = 1;
  for (; count < std::min(pictures.size(), max_run); ++count) {
    const Aabb box = picture_box(pictures[count]);
    const Aabb inside{box.min + size_of(box) * 0.01F, box.max - size_of(box) * 0.01F};
    if (overlaps(inside, row) || (earlier_rows && overlaps(inside, *earlier_rows))) break;
    if (box.min.y == row.min.y) {
      row = merged(row, box);
    } else {
      earlier_rows = merged(earlier_rows.value_or(row), row);
      row = box;
    }
  }
  return count;
}

/// A layer that mixes tilesets would otherwise need a draw call for each tile.
void group_by_image(std::span<scene::MapPicture> pictures) {
  while (!pictures.empty()) {
    const std::size_t count = count_apart(pictures);
    std::ranges::stable_sort(pictures.first(count), {}, &scene::MapPicture::image);
    pictures = pictures.subspan(count);
  }
}

void add_picture(Backdrop& backdrop, const scene::MapPicture& picture) {
  const Aabb box = picture_box(picture);
  if (backdrop.runs.empty() || backdrop.pictures.back().image != picture.image ||
      backdrop.runs.back().count == max_run) {
    backdrop.runs.push_back({backdrop.pictures.size(), 0, box});
  }
  Backdrop::Run& run = backdrop.runs.back();
  ++run.count;
  run.box = merged(run.box, box);
  backdrop.box = merged(backdrop.box.value_or(box), box);
  backdrop.pictures.push_back(picture);
}

}  // namespace

Backdrop load_backdrop(const scene::ImportedMap& map) {
  Backdrop backdrop;
  std::size_t pixels_left = Backdrop::max_pixels;
  for (const scene::MapImage& source : map.images) {
    Backdrop::Image& image = backdrop.images.emplace_back();
    try {
      image = read_image(source, pixels_left);
      pixels_left -= std::min(pixels_left, image.rgba.size() / 4);
    } catch (const Error& error) {
      backdrop.problems.emplace_back(error.what());
    }
  }
  std::vector<scene::MapPicture> pictures = map.pictures;
  group_by_image(pictures);
  for (const scene::MapPicture& picture : pictures) {
    if (!backdrop.images.at(picture.image).rgba.empty()) add_picture(backdrop, picture);
  }
  return backdrop;
}

}  // namespace shove::editor
