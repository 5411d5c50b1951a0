import type { ReactNode } from "react";
import "./style.css";

export const metadata = { title: "Chat on a budget", icons: "data:," };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
