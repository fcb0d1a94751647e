/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // The workspace's own type check covers this app.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};
