const TENANTS = 12;
const USERS_PER_TENANT = 20;

/** Invented ids. Low-numbered tenants are the busier ones. */
export function someCustomer(): { tenant: string; user: string } {
  const tenant = 1 + Math.floor(Math.random() ** 2 * TENANTS);
  return { tenant: `shop-${tenant}`, user: `user-${tenant * 100 + Math.floor(Math.random() * USERS_PER_TENANT)}` };
}
