import { dashboardContext } from '@faultscope/store';
import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { FilterLink } from '../components/filters/filter-link.tsx';
import { Navigation } from '../components/frame/navigation.tsx';
import { OverrideBanner } from '../components/frame/override-banner.tsx';
import { ThemeSwitch } from '../components/frame/theme-switch.tsx';
import '../styles/theme.css';
import '../styles/layout.css';
import '../styles/controls.css';
import '../styles/data.css';
import '../styles/narrow-tables.css';
import '../styles/sequences.css';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: { default: 'Faultscope', template: '%s · Faultscope' } };

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = (await cookies()).get('faultscope_theme')?.value;
  const { banner, hasSignIn, storageWarnings } = dashboardContext();
  return (
    <html lang="en" data-theme={theme === 'dark' || theme === 'light' ? theme : undefined}>
      <body>
        <a className="skip" href="#content">
          Skip to content
        </a>
        {banner && <aside className="banner">{banner}</aside>}
        <header className="top">
          <div>
            <FilterLink className="brand" href="/">
              <svg viewBox="0 0 24 24" width="22" height="22" aria-hidden="true">
                <rect width="24" height="24" rx="6" fill="currentColor" />
                <path
                  d="M4.5 12.5h4l2.5-6 3 11 2-5h3.5"
                  fill="none"
                  stroke="var(--surface)"
                  strokeWidth="1.8"
                  strokeLinecap="round"
                  strokeLinejoin="round"
                />
              </svg>
              Faultscope
            </FilterLink>
            <Navigation />
            <div className="row">
              {hasSignIn && (
                <form method="post" action="/sign-out">
                  <button type="submit" className="link">
                    Sign out
                  </button>
                </form>
              )}
              <ThemeSwitch />
            </div>
          </div>
        </header>
        {storageWarnings().map((warning) => (
          <aside key={warning} className="banner fault" aria-label={warning}>
            {warning}
          </aside>
        ))}
        <OverrideBanner />
        <main id="content">{children}</main>
      </body>
    </html>
  );
}
