# swarm [MASS] prints a scene in which 500 walkers close in on a hero. One ogre has that mass.
swarm() {
  awk -v ogre="${1:-200}" '
    function body(name, radius, mass, x, y, speed,    far) {
      far = sqrt(x * x + y * y)
      printf ",\n{\"name\": \"%s\", \"shape\": {\"type\": \"disk\", \"radius\": %g}, ", name, radius
      printf "\"mass\": %g, \"position\": [%.3f, %.3f], ", mass, x, y
      printf "\"velocity\": [%.3f, %.3f]}", -x / far * speed, -y / far * speed
    }
    BEGIN {
      printf "{\"format\": \"shove-scene\", \"version\": 1, \"bodies\": [\n"
      printf "{\"name\": \"hero\", \"shape\": {\"type\": \"disk\", \"radius\": 0.5}, \"mass\": 5}"
      for (n = 1; n <= 500; ++n) {
        far = 0.72 * sqrt(n + 4)
        x = far * cos(n * 2.39996)
        y = far * sin(n * 2.39996)
        if (n == 5) body("ogre", 0.6, ogre, x, y, 2)
        else body("rat" n, 0.3 + n % 3 * 0.05, 1 + n % 3, x, y, 2)
      }
      print "]}"
    }'
}
