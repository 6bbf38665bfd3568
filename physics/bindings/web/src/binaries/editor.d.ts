/** All of shove-editor.html. */
export const page: string;
