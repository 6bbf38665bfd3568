/** The module as build.sh writes it: deflated, and then in Base64. */
export const packed: string;
