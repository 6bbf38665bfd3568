generate_binding(csharp ${PROJECT_BINARY_DIR}/csharp/Shove.cs ByHand.cs)
