/// @file
/// Part of shove.h: levels from Tiled, LDtk and scene files. See docs/maps.md.

/// What to take from a map: the flags of `shove import`. A scene file is taken whole.
typedef struct shove_map_options {
  const shove_text* layers;
  uint32_t layer_count;
  const shove_text* objects;
  uint32_t object_count;
  const shove_text* properties;
  uint32_t property_count;
  const shove_text* values;
  uint32_t value_count;
  const shove_text* levels;
  uint32_t level_count;
  bool bounds;    ///< Closes the map's edge.
  bool pictures;  ///< Lists the images and pictures too.
  uint64_t reserved[7];
  bool pixels;  ///< Keeps the map's own coordinates: pixels, with y pointing down.
} shove_map_options;

typedef int32_t shove_property_type;
enum {
  SHOVE_PROPERTY_NONE,
  SHOVE_PROPERTY_BOOLEAN,  ///< `number` is 0 or 1.
  SHOVE_PROPERTY_INTEGER,  ///< `number`.
  SHOVE_PROPERTY_NUMBER,   ///< `number`.
  SHOVE_PROPERTY_TEXT,     ///< `text`.
  SHOVE_PROPERTY_COLOR,    ///< `number` is 0xaarrggbb.
  SHOVE_PROPERTY_FILE,     ///< `text` is a path that is ready to open.
  SHOVE_PROPERTY_OBJECT,   ///< `text` is its id, and `object` its index if it was imported.
  SHOVE_PROPERTY_POINT,    ///< `point`.
  SHOVE_PROPERTY_LIST,     ///< `items`, which have no names.
  SHOVE_PROPERTY_RECORD,   ///< `items`.
};

typedef struct shove_property shove_property;

/// A custom property of Tiled's, or a field of LDtk's.
struct shove_property {
  shove_text name;
  shove_property_type type;
  double number;
  shove_text text;
  shove_vec2 point;
  shove_index object;
  const shove_property* items;
  uint32_t item_count;
  uint64_t reserved[1];
};

typedef int32_t shove_object_kind;
enum {
  SHOVE_OBJECT_RECTANGLE,
  SHOVE_OBJECT_ELLIPSE,
  SHOVE_OBJECT_CAPSULE,
  SHOVE_OBJECT_POLYGON,
  SHOVE_OBJECT_POLYLINE,
  SHOVE_OBJECT_POINT,
  SHOVE_OBJECT_TEXT,
  SHOVE_OBJECT_UNKNOWN,
};

/// An object of Tiled's or an entity of LDtk's, whether or not it is solid.
typedef struct shove_map_object {
  shove_text id;
  shove_text name;
  shove_text type;   ///< Its class.
  shove_text layer;  ///< Its layer's name.
  shove_index level;
  shove_object_kind kind;
  shove_pose pose;
  bool has_shape;
  shove_shape shape;         ///< At `pose`, ready for a body.
  const shove_vec2* points;  ///< Of a polygon or polyline, in the world.
  uint32_t point_count;
  shove_text text;
  shove_index tile;
  bool visible;
  const shove_property* properties;
  uint32_t property_count;
  uint64_t reserved[4];
} shove_map_object;

/// A body, and the object or the cells that it came from.
typedef struct shove_map_body {
  shove_text name;
  shove_body_def def;  ///< Without its attachment, which needs an id.
  shove_text label;
  bool has_color;
  uint32_t color;        ///< 0xrrggbb
  shove_text user_json;  ///< Its `user` field, or empty.
  shove_text layer;
  shove_index level;
  shove_index object;
  shove_index tile;
  int32_t column;  ///< Of its first cell, counted from 0.
  int32_t row;
  int32_t columns;
  int32_t rows;
  uint64_t reserved[4];
} shove_map_body;

/// A tile of a tileset, or a value of an IntGrid layer.
typedef struct shove_map_tile {
  shove_text tileset;
  uint32_t id;
  shove_text type;
  const shove_property* properties;
  uint32_t property_count;
  uint64_t reserved[2];
} shove_map_tile;

/// A level of an LDtk project. A Tiled map is one level.
typedef struct shove_map_level {
  shove_text name;
  shove_text world;
  int32_t depth;
  bool taken;
  shove_aabb box;
  const shove_property* properties;
  uint32_t property_count;
  uint64_t reserved[2];
} shove_map_level;

/// An image file that the map draws from.
typedef struct shove_map_image {
  shove_text path;
  bool has_transparent;
  uint32_t transparent;  ///< 0xrrggbb: pixels of this colour are not drawn.
  uint64_t reserved[2];
} shove_map_image;

/// A rectangle of an image, and where its corners lie in the world.
typedef struct shove_map_picture {
  shove_index image;
  shove_aabb source;  ///< In pixels from the image's top-left.
  shove_vec2 top_left;
  shove_vec2 top_right;
  shove_vec2 bottom_right;
  shove_vec2 bottom_left;
  float opacity;
  uint64_t reserved[1];
} shove_map_picture;

/// All of it lasts as long as the map.
typedef struct shove_map_data {
  shove_settings settings;  ///< For the world: they hold the bounds.
  const shove_map_body* bodies;
  uint32_t body_count;
  const shove_map_object* objects;
  uint32_t object_count;
  const shove_map_tile* tiles;
  uint32_t tile_count;
  const shove_map_level* levels;
  uint32_t level_count;
  const shove_map_image* images;
  uint32_t image_count;
  const shove_map_picture* pictures;  ///< From back to front.
  uint32_t picture_count;
  const shove_text* report;  ///< Lines for people to read: what was taken and what was skipped.
  uint32_t report_count;
  uint64_t reserved[12];
} shove_map_data;

/// A level, as read from its files.
typedef struct shove_map shove_map;

/// Reads a Tiled map, an LDtk project or a scene. Of a scene it takes the settings, bodies and
/// pairs.
shove_status shove_map_create(shove_text path, const shove_map_options* options, shove_map** map);
/// Gives the bytes of a file, which must last until its next call or the end of the load, or false
/// if there is none. A path is the map's own, or that of a file that it names.
typedef bool (*shove_file_reader)(shove_text path, const uint8_t** bytes, uint32_t* count,
                                  void* context);
/// As shove_map_create, from an archive or from memory. With no reader it opens files.
shove_status shove_map_create_from(shove_text path, const shove_map_options* options,
                                   shove_file_reader reader, void* context, shove_map** map);
shove_status shove_map_destroy(shove_map* map);
shove_status shove_map_contents(const shove_map* map, shove_map_data* contents);
/// Adds its bodies, with their attachments and pair rules, and gives an id for each. Those are
/// valid until this is called again.
shove_status shove_map_add_to(shove_map* map, shove_world* world, const shove_body_id** ids,
                              uint32_t* count);
