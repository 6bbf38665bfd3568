/** The module as build.sh writes it: packed with LZMA, and then in Base64. */
export const packed: string;
