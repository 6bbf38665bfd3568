/// @file
/// Part of shove.h: what bodies are, and what happens between them. docs/game.md explains
/// each field.

/// Pins a body to the floor, so that it can only turn: a door.
typedef struct shove_hinge {
  shove_vec2 pivot;  ///< In the world.
  bool has_limits;
  shove_vec2 limits;  ///< The angle stays on the arc counter-clockwise from x to y.
  float closed_angle;
  float closing_speed;  ///< Degrees a second, back to `closed_angle`.
  bool locked;          ///< It stands as a wall.
  uint64_t reserved[2];
} shove_hinge;

/// Where a sensor rides on another body.
typedef struct shove_attachment {
  shove_body_id to;
  shove_vec2 position;  ///< In that body's frame.
  float angle;
  uint64_t reserved[1];
} shove_attachment;

/// All that a body is. Directions are in its own frame.
typedef struct shove_body_def {
  shove_shape shape;
  shove_vec2 position;
  float angle;
  float mass;              ///< Infinite for a wall.
  shove_vec2 velocity;     ///< Units a second. A push never changes it.
  float bounce;            ///< 0 to 1.
  uint64_t user;           ///< Comes back in contacts, events and hits.
  float angular_velocity;  ///< Degrees a second.
  bool turns;              ///< An off-centre push rotates it.
  bool has_hinge;
  shove_hinge hinge;
  float friction;        ///< Coulomb's, 0 to 100.
  float floor_friction;  ///< Slows its velocity, in units a second squared.
  float strength;        ///< It breaks when mass times closing speed exceeds this.
  bool sensor;           ///< Reports begin and end, and pushes nothing.
  uint32_t layers;       ///< Two bodies meet only if each is on a layer in the other's mask.
  uint32_t mask;
  bool enabled;        ///< Off: it stands still, and nothing meets or finds it.
  uint32_t pushed_by;  ///< A body on none of these layers cannot push it.
  bool has_one_way;
  shove_vec2 one_way;  ///< Others pass through it this way.
  bool has_axis;
  shove_vec2 axis;              ///< It moves only along this.
  bool grid_axis;               ///< In place of `axis`: along its x or its y, one at a time.
  float corner_slip;            ///< It slides round corners that are in its way by this much.
  float softness;               ///< 0 to 0.9. Two soft bodies may overlap.
  float separation_speed;       ///< Overlap that it starts a step with is undone no faster.
  bool carries;                 ///< For a sensor: it moves what stands on it.
  shove_vec2 surface_velocity;  ///< For one that carries, as on a belt.
  bool senses_sensors;          ///< For a sensor: it meets other sensors too.
  bool has_attach;
  shove_attachment attach;  ///< For a sensor: it follows that body.
  uint32_t reports;         ///< A contact has events if either body reports a layer of the other's.
  bool has_reports;         ///< As it is by default. Without it, the body reports all layers.
  uint64_t reserved[23];
} shove_body_def;

/// A disk of radius 0.5 and mass 1, at rest at the origin.
shove_body_def shove_default_body_def(void);

/// What holds between two particular bodies, until either is removed.
typedef struct shove_pair_rule {
  bool collide;           ///< Off: they pass through each other.
  float max_distance;     ///< Links their anchors, as a chain does. Infinite for no link.
  shove_vec2 anchors[2];  ///< Where the link is tied, in the own frames of a and of b.
  uint64_t reserved[1];
} shove_pair_rule;

shove_pair_rule shove_default_pair_rule(void);

/// Two bodies and the rule between them.
typedef struct shove_ruled_pair {
  shove_body_id a;
  shove_body_id b;
  shove_pair_rule rule;
} shove_ruled_pair;

/// What two bodies are to each other. All but the first two are reasons why they never meet.
typedef int32_t shove_pair_role;
enum {
  SHOVE_ROLE_SOLID,
  SHOVE_ROLE_SENSOR,
  SHOVE_ROLE_SWITCHED_OFF,
  SHOVE_ROLE_LAYERS,
  SHOVE_ROLE_RULE,
  SHOVE_ROLE_TWO_SENSORS,
  SHOVE_ROLE_DOOR_FRAME,
  SHOVE_ROLE_ATTACHED,
  SHOVE_ROLE_ONE_WAY,
};

/// What became of a body in the last step.
typedef struct shove_motion {
  shove_vec2 intended;  ///< Its velocity times the step.
  shove_vec2 actual;    ///< Pushes included.
  float blocked;        ///< The length of `intended` that it did not cover.
  uint64_t reserved[2];
} shove_motion;

/// Two bodies that touch. With the world's bounds, those are `a`.
typedef struct shove_contact {
  shove_body_id a;
  shove_body_id b;
  uint64_t user_a;
  uint64_t user_b;
  shove_vec2 point;
  shove_vec2 normal;       ///< From a to b.
  shove_vec2 mtv;          ///< As found before solving: it would have moved b clear of a.
  shove_aabb box_overlap;  ///< What their bounding boxes shared before solving.
  float depth;             ///< The overlap that remains.
  float fraction;          ///< In a callback of begin or end: when in the step it happened.
  float load;              ///< How hard they press: mass times distance.
  uint64_t reserved[2];
} shove_contact;

typedef int32_t shove_event_type;
enum {
  SHOVE_EVENT_BEGIN,     ///< They started to touch.
  SHOVE_EVENT_END,       ///< Exactly one for each begin, even when a body was removed.
  SHOVE_EVENT_CRUSH,     ///< `b` pins `a` against something that cannot yield.
  SHOVE_EVENT_BREAKAGE,  ///< `b` broke `a`, which is removed.
};

/// One thing that happened in a step. Its ids may be stale by now.
typedef struct shove_event {
  shove_event_type type;
  shove_body_id a;
  shove_body_id b;
  uint64_t user_a;
  uint64_t user_b;
  shove_vec2 point;
  shove_vec2 normal;  ///< From a to b.
  float mass;         ///< Crush: the driving mass. Breakage: the mass that counted.
  float distance;     ///< Crush: how much of the pusher's move was blocked.
  float speed;        ///< Breakage: how fast they closed.
  float fraction;     ///< Begin and end: when in the step it happened, from 0 to 1.
  uint64_t reserved[2];
} shove_event;

/// `a` is the body that owns the callback. It may add, change and remove bodies, but not step,
/// restore or destroy, and it must return: no longjmp.
typedef void (*shove_contact_callback)(const shove_contact* contact, void* context);

/// They run at the end of a step. Any may be NULL.
typedef struct shove_callbacks {
  shove_contact_callback on_begin;
  shove_contact_callback on_stay;
  shove_contact_callback on_end;
  void* context;
  uint64_t reserved[4];
} shove_callbacks;
