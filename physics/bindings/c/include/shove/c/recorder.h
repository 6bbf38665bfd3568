/// @file
/// Part of shove.h: recordings and the link to the editor. See docs/recordings.md.

/// Keeps a world's last seconds, with every call that the game made. It may outlive the world.
typedef struct shove_recorder shove_recorder;

/// How much a recorder keeps.
typedef struct shove_recorder_options {
  double seconds;      ///< It keeps from this to a quarter more,
  uint64_t max_bytes;  ///< or less where that would take more memory than this.
  uint64_t reserved[4];
} shove_recorder_options;

/// Ten seconds in 64 MiB.
shove_recorder_options shove_default_recorder_options(void);

/// Called about a hundred times a second while the editor has paused the game, to keep a window
/// alive. It must not step or restore. False ends the pause.
typedef bool (*shove_pause_callback)(void* context);

/// How a recorder streams to the editor.
typedef struct shove_stream_options {
  bool control;   ///< Lets the editor pause the game, step it and change its bodies.
  uint16_t port;  ///< 0: whichever of the user's editors began to listen last.
  shove_pause_callback while_paused;
  void* context;
  uint64_t reserved[4];
} shove_stream_options;

/// Its texts are valid until it is asked for again.
typedef struct shove_recorder_state {
  double seconds;        ///< What it holds now.
  uint64_t bytes;        ///< About the memory that takes.
  shove_text shortfall;  ///< Why that is less than was asked, or empty.
  bool watched;          ///< An editor takes its stream.
  shove_text error;      ///< Why it has stopped appending or streaming, or empty.
  uint64_t reserved[4];
} shove_recorder_state;

shove_status shove_recorder_create(shove_world* world, const shove_recorder_options* options,
                                   shove_recorder** recorder);
/// Waits for a save in the background. Refused from inside its `while_paused`.
shove_status shove_recorder_destroy(shove_recorder* recorder);
/// Names a body, for the editor.
shove_status shove_recorder_name(shove_recorder* recorder, shove_body_id id, shove_text name);
/// Leaves a note at the present step, about that body if there is one.
shove_status shove_recorder_mark(shove_recorder* recorder, shove_text text, shove_body_id about);
/// The ending `.shove` gives a compact recording, and any other JSON.
shove_status shove_recorder_save(const shove_recorder* recorder, shove_text path);
/// The bytes of such a compact recording. Valid until this is called again.
shove_status shove_recorder_to_bytes(const shove_recorder* recorder, const uint8_t** bytes,
                                     uint32_t* count);
/// Saves on a thread of its own. It first waits for the last such save, and gives its error.
shove_status shove_recorder_save_in_background(shove_recorder* recorder, shove_text path);
/// Waits for that, and gives its error.
shove_status shove_recorder_wait(shove_recorder* recorder);
/// Writes to a `.shove` file as the game runs, so that a crash loses under a second. An empty path
/// stops.
shove_status shove_recorder_append_to(shove_recorder* recorder, shove_text path);
/// Sends the same to the user's `shove-editor --listen`, whenever there is one. It opens no port.
shove_status shove_recorder_stream(shove_recorder* recorder, const shove_stream_options* options);
shove_status shove_recorder_stop_streaming(shove_recorder* recorder);
shove_status shove_recorder_status(const shove_recorder* recorder, shove_recorder_state* state);
